"""Bytes kept under a key that covers all that made them. Losing any costs only time."""

import json
import os
import time
from collections.abc import Sequence
from contextlib import suppress
from itertools import accumulate, pairwise
from pathlib import Path
from uuid import uuid4
from zlib import crc32

from platformdirs import user_cache_path

from scenes.errors import LectureError

LIMIT = 4 * 2**30  # bytes
IN_USE = 6 * 3600  # seconds for which a render that is still running may need an entry


class Cache:
    """Each entry starts with a checksum of the rest, so a damaged one counts as missing."""

    def __init__(self) -> None:
        root = os.environ.get("EIGENMARGIN_CACHE") or user_cache_path("eigenmargin")
        self.path = Path(root, "entries")
        self._undamaged: set[str] = set()  # a command reads an entry several times
        try:
            self.path.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            advice = "Set EIGENMARGIN_CACHE to a folder that can be written."
            raise LectureError(
                f"Cannot keep a cache in {root}: {error.strerror}. {advice}"
            ) from None

    def has(self, key: str) -> bool:
        """Though it may be damaged. Asking counts as using it."""
        with suppress(OSError):  # a cache that cannot be written can still be read
            os.utime(self.path / key)
        return (self.path / key).exists()

    def is_intact(self, key: str) -> bool:
        return self.has(key) if key in self._undamaged else self.get(key) is not None

    def get(self, key: str) -> bytes | None:
        self.has(key)
        try:
            with (self.path / key).open("rb", buffering=0) as file:
                checksum, content = file.read(4), file.read()
        except FileNotFoundError:
            return None
        if key not in self._undamaged and _checksum(content) != checksum:
            return None
        self._undamaged.add(key)
        return content

    def __getitem__(self, key: str) -> bytes:
        if (content := self.get(key)) is None:
            raise OSError(f"The cache in {self.path} was changed during the render. Run it again.")
        return content

    def put(self, key: str, content: bytes) -> None:
        draft = self.path / uuid4().hex
        try:
            draft.touch(0o600)  # it shows her data
            draft.write_bytes(_checksum(content) + content)
            draft.replace(self.path / key)
        except OSError as error:
            raise OSError(
                f"Cannot write to the cache in {self.path.parent}: {error.strerror}. "
                "Make room there, or set EIGENMARGIN_CACHE to another folder."
            ) from None
        finally:
            with suppress(OSError):
                draft.unlink()

    def trim(self) -> None:
        """Forgets what has gone unused for longest, until the rest is within the limit."""
        with suppress(OSError):  # another render is trimming too, or has an entry open
            entries = {file: file.stat() for file in self.path.glob("[0-9a-f]" * 32 + "*")}
            excess = sum(stat.st_size for stat in entries.values()) - LIMIT
            for file, stat in sorted(entries.items(), key=lambda entry: entry[1].st_mtime):
                if excess <= 0 or time.time() - stat.st_mtime < IN_USE:
                    break
                file.unlink()
                excess -= stat.st_size


def _checksum(content: bytes) -> bytes:
    return crc32(content).to_bytes(4)


def pack(packets: Sequence[bytes]) -> bytes:
    """As one entry: their sizes on a line, and then the packets."""
    return b"".join([json.dumps([*map(len, packets)]).encode(), b"\n", *packets])


def unpack(content: bytes) -> list[memoryview]:
    start, whole = content.index(b"\n") + 1, memoryview(content)
    return [whole[a:b] for a, b in pairwise(accumulate(json.loads(content[:start]), initial=start))]
