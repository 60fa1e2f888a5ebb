"""Pieces of the notes and errors."""

from collections.abc import Sequence

_SHOWN = 5


def quoted(text: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in text[:61])
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}..."'


def listing(items: Sequence[str], *, quote: bool = True) -> str:
    """The first few items, as in a sentence: "a", "b" and 7 more."""
    shown = [quoted(item) if quote else item for item in items[:_SHOWN]]
    if len(items) > _SHOWN:
        shown.append(f"{len(items) - _SHOWN:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def plural(noun: str, count: int) -> str:
    return noun if count == 1 else f"{noun}s"


def places(noun: str, lines: Sequence[int]) -> str:
    """Some rows, as the user finds them: lines 4, 9 and 12."""
    return f"{plural(noun, len(lines))} {listing([str(line) for line in lines], quote=False)}"
