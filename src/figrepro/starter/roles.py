"""What each column probably is, judged by its name and its cells."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np

from figrepro.base.columns import Floats
from figrepro.base.errors import FigreproError
from figrepro.tables.read import PATH_COLUMNS
from figrepro.tables.table import Table


def _words(words: str) -> re.Pattern[str]:
    """Matches a name that has one of those words, or its plural, as a word of its own."""
    return re.compile(rf"(?<![a-z])({'|'.join(words.split())})s?(?![a-z])", re.IGNORECASE)


PROGRESS = _words("step timestep epoch iter iteration round episode update")
AMOUNT = _words("^[xkt]$ time token sample size param parameter flop compute length cost latency budget year")
SCORE = _words("^y$ value score accuracy acc loss error reward return f1 ppl perplexity bleu total")
SERIES = _words("series method model run algorithm algo optimi[sz]er variant system arm")
PANEL = _words("panel benchmark dataset task env environment split metric")
SEED = _words("seed trial repeat repetition rep replicate fold")
SPREAD = _words("std stdev stddev sd se sem stderr")
_BOOKKEEPING = re.compile(
    r"provenance|_?path|_?timestamp|wall.time|id|index|column 1|unnamed: 0", re.IGNORECASE
)
_SEED_NAME = re.compile(r"(.*?(?:seed|trial|fold|rep|(?<![a-z])s)[-_= ]?)\d+", re.IGNORECASE)
_FEW = 12


@dataclass
class Roles:
    measures: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    """Columns of text that tell rows apart."""
    constants: list[str] = field(default_factory=list)
    """Columns of text that do not."""
    seeds: list[str] = field(default_factory=list)


def find_roles(table: Table) -> Roles:
    roles = Roles()
    for column in table.columns:
        values = cell_values(table, column)
        from_path = column.lstrip("_") in PATH_COLUMNS
        is_numeric = np.isfinite(values).sum() > np.isinf(values).sum() and not from_path
        # A first column with no heading is a row count if it holds numbers, but otherwise names the rows.
        names_rows = column == "column 1" and not is_numeric
        if (_BOOKKEEPING.fullmatch(column) and not names_rows) or np.isnan(values).all():
            continue
        if is_numeric:
            (roles.seeds if SEED.fullmatch(column) else roles.measures).append(column)
            continue
        try:
            names = table.labels(column).names
        except FigreproError:  # Too many to be names of anything.
            continue
        if len(names) == 1:
            roles.constants.append(column)
        elif SEED.search(column) or _are_seeds(names, from_path):
            roles.seeds.append(column)
        else:
            roles.names.append(column)
    return roles


def _are_seeds(names: Sequence[str], from_path: bool) -> bool:
    """Whether the names differ only in a seed's number: `seed1` and `seed2`, or the folders `0` and `1`."""
    prefixes = {match[1] if (match := _SEED_NAME.fullmatch(name)) else None for name in names}
    return (len(prefixes) == 1 and None not in prefixes) or (from_path and all(map(str.isdigit, names)))


def cell_values(table: Table, column: str) -> Floats:
    """The column as numbers, without an error: a cell that is not one is infinite."""
    return table.cells[column].numbers(slice(None))


def readable(table: Table, column: str) -> Floats:
    values = cell_values(table, column)
    return values[np.isfinite(values)]


def named(pattern: re.Pattern[str], columns: Iterable[str]) -> str | None:
    return next((column for column in columns if pattern.search(column)), None)


def is_setting(table: Table, column: str) -> bool:
    """Whether a column of numbers has a few values that recur, as a learning rate in a sweep does."""
    values = np.unique(cell_values(table, column))
    return 1 < len(values) <= min(_FEW, len(table) / 2) and bool(np.isfinite(values).all())


def scale(table: Table, column: str) -> str:
    """A log scale for values that span orders of magnitude and crowd at the low end."""
    values = np.unique(readable(table, column))
    if len(values) < 3 or values[0] <= 0:
        return ""
    if values[-1] >= 16 * values[0] and (np.frexp(values)[0] == 0.5).all():
        return "log2"
    return "log" if values[-1] >= 100 * values[0] and np.median(values) < values[-1] / 5 else ""


def comparable(table: Table, first: str, columns: Iterable[str]) -> list[str]:
    """Those of the columns that are near enough in size to `first` to share its axis."""

    def size(column: str) -> float:
        return float(np.abs(readable(table, column)).max(initial=0))

    return [column for column in columns if size(first) / 10 <= size(column) <= size(first) * 10][:_FEW]


def seed_pools(names: Iterable[str]) -> dict[str, str]:
    """A `rename` that pools runs such as `adam-seed1` and `adam-seed2`; empty if they are not named so."""
    matches = [_SEED_NAME.fullmatch(name) for name in names]
    prefixes = [match[1] for match in matches if match]
    pools = {
        f"{prefix}*": re.sub(r"(?i)[-_/ ]*(seed|trial|fold|rep|s)[-_= ]?$", "", prefix) for prefix in prefixes
    }
    return pools if len(pools) < len(prefixes) == len(matches) and all(pools.values()) else {}
