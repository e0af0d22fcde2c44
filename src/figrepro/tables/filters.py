"""Chooses rows by the text or the size of one column's cells."""

import math
from dataclasses import dataclass
from fnmatch import fnmatchcase

import numpy as np

from figrepro.base.columns import Flags
from figrepro.base.errors import error, suggest
from figrepro.tables.cells import ALL, number_text, tidy
from figrepro.tables.notation import Notation
from figrepro.tables.table import Table

# Finding the nearest of millions of names would take minutes.
_MOST_SUGGESTED = 10_000


@dataclass(frozen=True)
class Condition:
    """A row is kept if it meets every part. `low` and `high` are inclusive."""

    one_of: tuple[str, ...] | None = None
    none_of: tuple[str, ...] = ()
    low: float | None = None
    high: float | None = None


def select(table: Table, column: str, condition: Condition) -> Table:
    column = table.resolve(column)
    keep = np.full(len(table), condition.one_of is None)
    for value in condition.one_of or ():
        keep |= _matching(table, column, value)
    for value in condition.none_of:
        keep &= ~_matching(table, column, value)
    if not keep.any():
        raise error(f"the filter on `{column}` leaves no rows", hint=_values_hint(table, column, ""))
    # Text is excluded first, so that `{not: [final], min: 100}` never reads `final` as a number.
    return _within(table.take(keep), column, condition.low, condition.high)


def _within(table: Table, column: str, low: float | None, high: float | None) -> Table:
    if low is None and high is None:
        return table
    values = table.numbers(column)
    keep = (values >= (-math.inf if low is None else low)) & (values <= (math.inf if high is None else high))
    if keep.any():
        return table.take(keep)
    smallest, largest = number_text(np.fmin.reduce(values)), number_text(np.fmax.reduce(values))
    hint = f"Its values run from {smallest} to {largest}." if smallest else "All its cells are missing."
    raise error(f"no row has `{column}` within the `min` and `max` given", hint=hint)


def _matching(table: Table, column: str, value: str) -> Flags:
    """The rows that hold `value` as typed; failing that, as a number or a pattern."""
    value = tidy(value)
    cells = table.cells[column]
    number = Notation().parse(value)
    equal: Flags = cells.numbers(ALL) == number if math.isfinite(number) else np.zeros(0, np.bool_)
    if equal.any():
        # Only these rows are needed as text, which matters in a column of millions of steps.
        spellings = cells.labels(np.flatnonzero(equal))
        if value in spellings.names and (as_typed := spellings.codes == spellings.names.index(value)).any():
            equal[equal] = as_typed
        return equal
    labels = table.labels(column)
    chosen = [name == value for name in labels.names]
    if not any(chosen) and "*" in value:
        pattern = value.replace("[", "[[]").replace("?", "[?]")
        chosen = [fnmatchcase(name, pattern) for name in labels.names]
    if not any(chosen):
        raise error(f"no row has `{value}` in column `{column}`", hint=_values_hint(table, column, value))
    return np.array(chosen)[labels.codes]


def _values_hint(table: Table, column: str, value: str) -> str:
    return suggest(value, table.labels(column).names[:_MOST_SUGGESTED], "values")
