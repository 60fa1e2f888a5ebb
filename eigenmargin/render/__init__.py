"""Steps to clips, and clips to video."""

from contextlib import chdir
from pathlib import Path

# Manim obeys a manim.cfg in the working folder as it is imported.
with chdir(Path(__file__).parent):
    import manim  # noqa: F401
