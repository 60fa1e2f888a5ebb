"""Rows that sum up other rows: totals, subtotals, means and the like.

A name is enough only at the foot of a table. Elsewhere the arithmetic must bear it out, since
Total is also a company and Average a grade.
"""

import re

import numpy as np

from eigenmargin.tables.column import Column, recurs
from eigenmargin.tables.grid import Floats, Mask

_TOTAL = r"(?:grand |overall |sub-? ?)?total[se]?|(?:zwischen)?summe|(?:ins)?gesamt|合計|小計"
_SUMMARY = (
    rf"{_TOTAL}|sum|somme|suma|mean|average|avg|mittelwert|durchschnitt|moyenne|median|count"
    r"|st(?:d|andard)?\.? ?(?:dev(?:iation)?|err(?:or)?)|std|variance|minimum|maximum"
)
_SHORT = r"min|max|sd|sem?|n"  # alone, Max is a person and SD a state
_IS_TOTAL = re.compile(rf"^\s*(?:{_TOTAL})[.:]?\s*$", re.IGNORECASE)
_IS_SUMMARY = re.compile(rf"(?:{_SUMMARY}|(?P<short>{_SHORT}))[.:]?(?: ?\(.*\))?", re.IGNORECASE)
_IS_SHORT = re.compile(rf"^\s*(?:{_SHORT})\s*$", re.IGNORECASE)
_HAS_SUMMARY = re.compile(rf"^\s*(?:{_SUMMARY})\b|\b(?:{_SUMMARY})\s*$", re.IGNORECASE)

_COLUMNS = 12  # enough to check a sum by
_LONGEST_GROUP = 1_000  # rows under a subtotal that has no name
_ROUNDING = 2e-3  # of a sum, relative to that of the rounded numbers shown


def summaries(columns: list[Column]) -> Mask:
    found = np.arange(len(columns[0].values))[::-1] < _named_at_foot(columns)
    numeric = [column.values for column in columns if column.numeric][:_COLUMNS]
    if len(numeric) < 2:
        return found
    values = np.column_stack(numeric)

    def rest() -> Floats:
        return values[~found] if found.any() else values

    with np.errstate(all="ignore"):
        for column in columns:
            named = column.matches(_HAS_SUMMARY)[~found]
            if named.any():
                named |= column.matches(_IS_SHORT)[~found]
                found[~found] = named & _are_borne_out(named, rest())
        for step in (1, -1):  # under their rows, or over them
            rows = np.flatnonzero(~found)[::step]
            # In a short table, a row with a class is a sum only by chance.
            if len(rows) > 8 or (len(rows) > 3 and not recurs(columns, rows[-1])):
                found[rows[_unnamed_sums(rest()[::step])]] = True
        rows = np.flatnonzero(~found)
        if len(rows) > 4 and not recurs(columns, rows[-1]):
            found[rows[-1]] = _ends_in_means(rest())
    return found


def called_total(column: Column) -> Mask:
    return column.matches(_IS_TOTAL)


def _named_at_foot(columns: list[Column]) -> int:
    last = len(columns[0].values) - 1
    names: list[re.Match[str]] = []
    while len(names) < last and (name := _unique_name(columns, last - len(names))):
        names.append(name)
    # A short name needs another statistic below it: SE over Total is Sweden.
    while names and names[-1]["short"] and all(_IS_TOTAL.match(name[0]) for name in names[:-1]):
        names.pop()
    return len(names)


def _unique_name(columns: list[Column], row: int) -> re.Match[str] | None:
    for cell, column in ((c.cells[row], c) for c in columns if c.words[row]):
        if (name := _IS_SUMMARY.fullmatch(cell.strip())) and column.spellings[cell] == 1:
            return name
    return None


def _are_borne_out(named: Mask, values: Floats) -> bool:
    """Whether every run of named rows holds the sums or means of the rows above it or below."""
    edges = np.flatnonzero(np.diff(named, prepend=False, append=False))
    parts = np.split(values, edges)  # samples, named rows, samples, and so on
    return all(
        _sums_up(run, above) or _sums_up(run, below)
        for above, run, below in zip(parts[:-1:2], parts[1::2], parts[2::2], strict=True)
    )


def _sums_up(rows: Floats, samples: Floats) -> bool:
    if len(samples) < 2:
        return False
    means = _means(samples)
    spread = np.sqrt(_means((samples - means) ** 2))
    # To the last digit shown; but among marks from 1 to 5, many a sample is as near as that.
    slack = np.minimum(0.51 * 10.0 ** -_decimals(rows), 0.1 * spread)
    return bool(_agree(rows, np.nansum(samples, axis=0)).any() or _agree(rows, means, slack).any())


def _unnamed_sums(values: Floats) -> list[int]:
    """A last row of sums; or subtotals, if the whole table falls into groups that end in one."""
    last = len(values) - 1
    if _ends_in_sums(values):
        return [last]
    ends, start = [], 0
    while start < last:
        group = values[start : start + _LONGEST_GROUP]
        is_sum = _agree(group[2:], np.nancumsum(group, axis=0)[1:-1])
        if not is_sum.any():
            return []
        ends.append(start + 2 + int(is_sum.argmax()))
        start = ends[-1] + 1
    if len(ends) < 2:
        return []
    if start > last:
        return ends
    return [*ends, last] if _agree(values[last], np.nansum(values[ends], axis=0)) else []


def _ends_in_sums(values: Floats) -> bool:
    """Not as by chance in 1, 2, 3, or among small whole numbers of both signs."""
    sums, stands_out = [], False
    for column in values.T:
        addends, last = np.nan_to_num(column[:-1]), column[-1]
        sums.append(addends.sum() if np.count_nonzero(addends) > 2 else np.nan)
        stands_out |= abs(last) > np.abs(addends).max() or last % 1 > 0
    return bool(stands_out and _agree(values[-1], np.array(sums)))


def _ends_in_means(values: Floats) -> bool:
    """A formula gives a mean more decimals than the samples have; a central sample has no more."""
    samples, last = values[:-1], values[-1]
    if not _agree(last, _means(samples)):
        return False
    return bool((_decimals(last) > _decimals(samples).max(axis=0)).any())


def _means(samples: Floats) -> Floats:
    known = ~np.isnan(samples)
    return np.asarray(samples.sum(axis=0, where=known) / known.sum(axis=0))


def _decimals(values: Floats) -> Floats:
    """How many each has, up to six."""
    return np.asarray(sum(abs(values - values.round(n)) > 0 for n in range(6)), np.float64)


def _agree(shown: Floats, expected: Floats, slack: Floats | None = None) -> Mask:
    """For each row, whether two of its numbers, and most of them, are as expected."""
    allowed = _ROUNDING * np.abs(shown) if slack is None else slack
    telling = ~np.isnan(shown) & ((shown != 0) | (expected != 0))
    hits = (telling & (np.abs(shown - expected) <= allowed)).sum(axis=-1)
    agree: Mask = (hits >= 2) & (2 * hits > telling.sum(axis=-1))
    return agree
