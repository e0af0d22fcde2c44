"""A table whose every row knows the file and line that it came from."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from figrepro.base.columns import Floats, Labels, Origins, Rows
from figrepro.base.errors import FigreproError, Place, Problem, error, listing, suggest
from figrepro.tables.cells import ALL, Cells, Selection, TextCells, compacted, joined, tidy
from figrepro.tables.views import Picked, Stacked

_MOST_FAULTS = 5


@dataclass(frozen=True)
class DataFile:
    """A file as origins name it, and the folder that the name is relative to."""

    name: str
    folder: Path = Path()

    @property
    def path(self) -> Path:
        return self.folder / self.name

    def at(self, line: int | None = None) -> Place:
        return Place(str(self.path), line)

    def table(self, cells: Mapping[str, Cells], lines: ArrayLike) -> "Table":
        numbered = np.asarray(lines, dtype=np.uint32)
        return Table(cells, Origins(Labels.repeat(self.name, len(numbered)), numbered), self.folder)


@dataclass(frozen=True, eq=False)
class Table:
    cells: Mapping[str, Cells] = field(repr=False)
    origins: Origins = field(repr=False)
    folder: Path = Path()
    layout: str = "table"
    ranks: Mapping[str, Mapping[str, int]] = field(default_factory=dict)  # For columns that state an order.

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(self.cells)

    def __len__(self) -> int:
        return len(self.origins.lines)

    def place(self, row: int) -> Place:
        """Where a row is, as a path that opens from the working directory."""
        file, line = self.origins[row]
        return DataFile(file, self.folder).at(line)

    def has(self, name: str) -> bool:
        return bool(self._matches(name))

    def resolve(self, name: str) -> str:
        """The column of that name, or else the one that differs only in case or padding."""
        matches = self._matches(name)
        if not matches:
            raise error(f"the data has no column `{name}`", hint=suggest(name, self.cells, "columns"))
        if len(matches) > 1:
            choices = listing(f"`{match}`" for match in matches)
            raise error(f"`{name}` could be any of the columns {choices}", hint="Match its letter case.")
        return matches[0]

    def numbers(self, column: str) -> Floats:
        """The column as numbers, NaN where a cell is missing. It is shared, so it is read-only."""
        cells = self.cells[self.resolve(column)]
        values = cells.numbers(ALL)
        unreadable = np.isinf(values)
        if unreadable.any():
            rows = np.flatnonzero(unreadable)
            faults = [self._fault(cells, row) for row in rows[:_MOST_FAULTS].tolist()]
            if more := len(rows) - len(faults):
                message = f"and {more:,} more from here on that cannot be read as numbers"
                faults.append(Problem(message, self.place(int(rows[_MOST_FAULTS]))))
            raise FigreproError(*faults)
        values.flags.writeable = False
        return values

    def labels(self, column: str) -> Labels:
        """The column as typed. Its names are those that occur, by rank or else first appearance."""
        column = self.resolve(column)
        labels, ranks = compacted(self.cells[column].labels(ALL)), self.ranks.get(column)
        return labels.sorted_by(lambda name: ranks.get(name, len(ranks))) if ranks else labels

    def is_numeric(self, column: str) -> bool:
        """Whether the column holds a number, and otherwise only missing cells."""
        values = self.cells[self.resolve(column)].numbers(ALL)
        return not np.isinf(values).any() and not np.isnan(values).all()

    def take(self, rows: Rows) -> "Table":
        chosen = _selection(rows, len(self))
        cells = {name: Picked(column, chosen) for name, column in self.cells.items()}
        return replace(self, cells=cells, origins=self.origins.take(chosen))

    def melt(self, columns: Sequence[str], names: str, values: str) -> "Table":
        """From wide to long: one copy of the rows for each of `columns`, with the other columns kept."""
        parts = []
        for column in map(self.resolve, columns):
            added = {names: TextCells.constant(names, column, len(self)), values: self.cells[column]}
            parts.append(replace(self, cells=added))
        long = stack(parts)
        kept = {name: Stacked([column] * len(parts)) for name, column in self.cells.items()}
        return replace(long, cells={**kept, **long.cells})

    def _fault(self, cells: Cells, row: int) -> Problem:
        problem = cells.fault(row)
        return problem._replace(place=problem.place or self.place(row))

    def _matches(self, name: str) -> list[str]:
        if name in self.cells:
            return [name]
        return [column for column in self.cells if folded(column) == folded(name)]


def folded(name: str) -> str:
    """A column's name as it is compared. NumPy writes `# ` before the first one."""
    return tidy(name).lstrip("# ").casefold()


def distinct(names: Iterable[str]) -> list[str]:
    """JsonNumber the repeats of a name: `loss`, `loss (2)`."""
    seen: dict[str, int] = {}
    for name in names:
        candidate = name
        while candidate in seen:
            seen[name] += 1
            candidate = f"{name} ({seen[name]})"
        seen[candidate] = 1
    return list(seen)


def line_listing(lines: Sequence[int]) -> str:
    return f"line {lines[0]}" if len(lines) == 1 else f"lines {listing(lines)}"


def unshadowed(name: str, columns: Iterable[str]) -> str:
    """A name for an added column that leaves the data's own alone: `_file` if it has a `file`."""
    taken = set(map(folded, columns))
    while name in taken:
        name = f"_{name}"
    return name


def stack(tables: Sequence[Table]) -> Table:
    """Tables end to end. Where one lacks a column, its cells are empty."""
    if len(tables) == 1:
        return tables[0]
    spellings: dict[str, str] = {}
    found: dict[str, dict[int, Cells]] = {}
    for index, table in enumerate(tables):
        for name, column in table.cells.items():
            # Files may differ in letter case, but two columns of one file are never merged.
            first = name if name in found else spellings.setdefault(folded(name), name)
            taken = first != name and (first in table.cells or index in found[first])
            found.setdefault(name if taken else first, {})[index] = column
    blanks = [TextCells.constant("", "", len(table)) for table in tables]
    cells = {
        name: Stacked([parts.get(index, blank) for index, blank in enumerate(blanks)])
        for name, parts in found.items()
    }
    files = joined([table.origins.files for table in tables])
    lines = np.concatenate([table.origins.lines for table in tables])
    return replace(tables[0], cells=cells, origins=Origins(files, lines))


def _selection(rows: Rows, count: int) -> Selection:
    if isinstance(rows, slice):
        return rows
    if rows.dtype != np.bool_:
        indices = rows.astype(np.intp, copy=False)
        return indices % count if (indices < 0).any() else indices
    first, chosen = int(rows.argmax()) if count else 0, int(np.count_nonzero(rows))
    # A filter often keeps one unbroken run of rows, which needs no copy.
    return slice(first, first + chosen) if rows[first : first + chosen].all() else np.flatnonzero(rows)
