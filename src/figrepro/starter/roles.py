"""What each column probably is, judged by its name and its cells."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from figrepro.base.columns import Floats
from figrepro.base.errors import FigreproError
from figrepro.starter import words
from figrepro.tables.cells import ALL
from figrepro.tables.read import PATH_COLUMNS
from figrepro.tables.table import Table

FEW = 12
# A log scale is for values that span so many times the least, with half of them in the lowest part.
_LOG_SPAN, _LOG2_SPAN, _LOWEST_PART = 100, 16, 1 / 5
_SAME_AXIS = 10


@dataclass
class Roles:
    measures: list[str] = field(default_factory=list)
    spreads: list[str] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Columns of text that tell rows apart."""
    constants: list[str] = field(default_factory=list)
    """Columns of text that do not."""
    seeds: list[str] = field(default_factory=list)


def find_roles(table: Table) -> Roles:
    roles = Roles()
    for column in table.columns:
        if table.is_times(column):
            roles.dates.append(column)
            continue
        values = cell_values(table, column)
        from_path = column.lstrip("_") in PATH_COLUMNS
        is_numeric = np.isfinite(values).sum() > np.isinf(values).sum() and not from_path
        if words.BOOKKEEPING.fullmatch(column) or np.isnan(values).all() or _counts_rows(table, column):
            continue
        if not is_numeric or (words.SERIES.fullmatch(column) and is_setting(table, column)):
            _add_text(roles, table, column, from_path)
        elif words.SEED.fullmatch(column):
            roles.seeds.append(column)
        else:
            is_spread = words.SPREAD.search(column) or words.LOW.search(column) or words.HIGH.search(column)
            (roles.spreads if is_spread else roles.measures).append(column)
    if not roles.measures:
        roles.measures, roles.spreads = roles.spreads, []
    # A setting that is logged on every row is nothing to draw.
    varying = [column for column in roles.measures if levels(table, column) > 1 or words.SCORE.search(column)]
    if len(varying) > 1 or (varying and roles.names + roles.dates):
        roles.measures = varying
    return roles


def _add_text(roles: Roles, table: Table, column: str, from_path: bool) -> None:
    try:
        names = table.labels(column).names
    except FigreproError:  # Too many to be names of anything.
        return
    if len(names) == 1:
        roles.constants.append(column)
    elif words.SEED.search(column) or _are_seeds(names, from_path):
        roles.seeds.append(column)
    else:
        roles.names.append(column)


def _counts_rows(table: Table, column: str) -> bool:
    """Whether this is the index that pandas and R write with no heading. Beside a lone loss, it is x."""
    if column != "column 1" or table.has("column 2") or not table.is_numeric(column):
        return False
    return len(table.columns) > 2 or not (len(table.columns) == 1 or words.SCORE.search(table.columns[1]))


def _are_seeds(names: Sequence[str], from_path: bool) -> bool:
    """Whether the names differ only in a seed's number: `seed1` and `seed2`, or the folders `0` and `1`."""
    prefixes = {match[1] if (match := words.SEED_NAME.fullmatch(name)) else None for name in names}
    return (len(prefixes) == 1 and None not in prefixes) or (from_path and all(map(str.isdigit, names)))


def cell_values(table: Table, column: str) -> Floats:
    """The column as numbers, without an error: a cell that is not one is infinite."""
    return table.cells[column].numbers(ALL)


def readable(table: Table, column: str) -> Floats:
    values = cell_values(table, column)
    return values[np.isfinite(values)]


def levels(table: Table, column: str) -> int:
    return len(np.unique(readable(table, column)))


def is_setting(table: Table, column: str) -> bool:
    """Whether a column of numbers has a few values that recur, as a learning rate in a sweep does."""
    is_whole = len(readable(table, column)) == len(table)
    return (
        is_whole and 1 < levels(table, column) <= min(FEW, len(table) / 2) and not words.SCORE.search(column)
    )


def scale(table: Table, column: str) -> str:
    """A log scale for values that span orders of magnitude and crowd at the low end."""
    values = np.unique(readable(table, column))
    if len(values) < 3 or values[0] <= 0:
        return ""
    if values[-1] >= _LOG2_SPAN * values[0] and (np.frexp(values)[0] == 0.5).all():
        return "log2"
    return (
        "log" if values[-1] >= _LOG_SPAN * values[0] and np.median(values) < _LOWEST_PART * values[-1] else ""
    )


def comparable(table: Table, first: str, columns: Iterable[str]) -> list[str]:
    """Those of the columns that are near enough in size to `first` to share its axis."""

    def size(column: str) -> float:
        return float(np.abs(readable(table, column)).max(initial=0))

    return [
        column for column in columns if size(first) / _SAME_AXIS <= size(column) <= size(first) * _SAME_AXIS
    ][:FEW]
