"""The one solver behind every fit. Read `problem`, `interior`, `active_set`, then `search`."""

from mathcore.solver.problem import Solution
from mathcore.solver.search import search
from mathcore.solver.shortcuts import solve

__all__ = ["Solution", "search", "solve"]
