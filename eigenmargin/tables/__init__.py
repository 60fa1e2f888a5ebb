"""A user's table, as a Dataset.

    source -> Grid of cells -> Table of named columns -> the classes and columns to use

Each format only fills the grid, so that a rule about headers or numbers holds for all of them.
"""

from eigenmargin.tables.reading import Reading, read_table

__all__ = ["Reading", "read_table"]
