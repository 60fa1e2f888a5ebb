"""Importing Manim in half the time, and without the working folder's settings."""

import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

# Manim imports each in one place, for `rotate`, `Graph` and `Code`, which most scenes do without.
POSTPONED = ("scipy.spatial.transform", "networkx", "bs4")


class Postponed:
    """Stands for a module, or for something in it, which is imported when it is first used."""

    def __init__(self, module: str, *path: str) -> None:
        self._module, self._path = module, path

    def __getattr__(self, name: str) -> "Postponed":
        if name.startswith("__"):
            raise AttributeError(name)
        self.withdraw()  # so that any later import, such as a plugin's, gets the real one
        return Postponed(self._module, *self._path, name)

    def __call__(self, *given: Any, **more: Any) -> Any:
        return self._real()(*given, **more)

    def __instancecheck__(self, instance: object) -> bool:
        return isinstance(instance, self._real())

    def _real(self) -> Any:
        return reduce(getattr, self._path, import_module(self._module))

    def withdraw(self) -> None:
        if isinstance(sys.modules.get(self._module), Postponed):
            del sys.modules[self._module]


@contextmanager
def importing_manim() -> Iterator[None]:
    stand_ins = {name: Postponed(name) for name in POSTPONED if name not in sys.modules}
    sys.modules.update(stand_ins)  # type: ignore[arg-type]
    try:
        with chdir(Path(__file__).parent):  # or it would obey a manim.cfg of hers
            yield
    finally:
        for stand_in in stand_ins.values():
            stand_in.withdraw()
