"""From rows of text to a table: finds the header, and keeps ragged rows from shifting columns."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from figrepro.errors import error, listing, warn
from figrepro.tables.cells import TextColumn, tidy
from figrepro.tables.notation import SAMPLE_ROWS, Evidence, excerpt, is_missing, is_number
from figrepro.tables.options import ReadOptions
from figrepro.tables.table import Source, Table, distinct, line_listing

# The header is looked for among this many rows that are not blank.
HEAD_ROWS = 100


class Record(NamedTuple):
    line: int
    cells: list[str]


def is_blank(cells: Iterable[str]) -> bool:
    return not "".join(cells).strip()


@dataclass(frozen=True)
class Header:
    line: int
    names: list[str]


def find_header(head: Sequence[Record], source: Source, options: ReadOptions) -> Header:
    """The header among a file's first rows, none of which is blank."""
    if not head:
        raise error("there is no data", source.at(), "It needs a row of column names, then the rows.")
    head = [Record(line, [tidy(cell) for cell in cells]) for line, cells in head[:HEAD_ROWS]]
    if options.header_line not in (None, head[0].line):
        raise error("`header_line` names a line that has no column names", source.at(options.header_line))
    index = 0 if options.header_line else header_index(head)
    line, cells = head[index]
    width = max([0, *_filled(cells), *(c for c in _in_use(head[index + 1 :]) if c < len(cells))]) + 1
    typed = [cell or f"column {column + 1}" for column, cell in enumerate(cells[:width])]
    names = distinct(typed)
    if repeats := [f"`{name}`" for name, old in zip(names, typed, strict=True) if name != old]:
        warn(f"columns share a name, so the later ones are called {listing(repeats)}", source.at(line))
    return Header(line, names)


def header_index(head: Sequence[Record]) -> int:
    """The first row that names the columns in use. Above it are titles and notes."""
    in_use = sorted(_in_use([record for record in head[1:] if not is_note(record.cells)]))
    for index, (line, cells) in enumerate(head):
        filled = _filled(cells)
        # pandas and R leave the first column, of row names, without a name.
        if not filled.issuperset(in_use[1:]):
            continue
        below = head[index + 1] if index + 1 < len(head) else None
        set_apart = below and (cells[0].startswith("#") or below.line > line + 1)
        if below and set_apart and _is_words(below.cells) and not all(_is_words(r.cells) for r in head):
            continue
        above = head[index - 1].cells if index else []
        # A header with a name missing is followed by data, which must not be taken for the header.
        looks_like_data = any(map(is_number, cells))
        return index - 1 if looks_like_data and len(_filled(above)) > 1 and _is_words(above) else index
    return 0


def is_note(cells: Sequence[str]) -> bool:
    return len(cells) == 1 and cells[0].lstrip().startswith("#")


def _is_words(cells: Iterable[str]) -> bool:
    return not any(is_number(cell) or is_missing(cell) for cell in cells if cell)


def _filled(cells: Sequence[str]) -> set[int]:
    return {column for column, cell in enumerate(cells) if cell}


def _in_use(records: Sequence[Record]) -> set[int]:
    """The columns that most rows fill."""
    counts = Counter(column for record in records for column in _filled(record.cells))
    return {column for column, count in counts.items() if 2 * count > len(records)}


@dataclass
class Body:
    """The rows under a header, each with one cell for each column."""

    width: int
    source: Source
    lines: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    short_lines: list[int] = field(default_factory=list)

    def extend(self, records: Iterable[Record]) -> "Body":
        for line, cells in records:
            if len(cells) != self.width:
                if is_note(cells):
                    continue
                cells = self._fitted(line, cells)
            self.lines.append(line)
            self.rows.append(cells)
        return self

    def column(self, index: int, most: int | None = None) -> list[str]:
        return [row[index] for row in self.rows[:most]]

    def evidence(self, delimiter: str, options: ReadOptions) -> Evidence:
        samples = [list(map(tidy, set(self.column(index, SAMPLE_ROWS)))) for index in range(self.width)]
        return Evidence(samples, delimiter, options)

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        if len(cells) < self.width:
            self.short_lines.append(line)
            return cells + [""] * (self.width - len(cells))
        if extra := [cell for cell in cells[self.width :] if cell.strip()]:
            raise error(
                f"this row has more cells than the header's {self.width}: `{excerpt(extra[0])}` is left over",
                self.source.at(line),
                "Put quotes round a cell that holds the delimiter, or name the extra column.",
            )
        return cells[: self.width]


def warn_of_short_rows(lines: Sequence[int], source: Source) -> None:
    if lines:
        message = f"fewer cells than the header on {line_listing(lines)}: the last columns are read as empty"
        warn(message, source.at(lines[0]), "Check that no cell is left out in the middle.")


def tabulate(records: Iterator[Record], source: Source, options: ReadOptions, delimiter: str = ",") -> Table:
    """A table from all of a file's rows that are not blank, from `header_line` on."""
    head = list(islice(records, HEAD_ROWS))
    header = find_header(head, source, options)
    below = (record for record in chain(head, records) if record.line > header.line)
    body = Body(len(header.names), source).extend(below)
    warn_of_short_rows(body.short_lines, source)
    return table_of(header.names, body, options, delimiter)


def table_of(names: Sequence[str], body: Body, options: ReadOptions, delimiter: str = ",") -> Table:
    evidence = body.evidence(delimiter, options)
    cells = {
        name: TextColumn.of(name, body.column(index), partial(evidence.notation, index))
        for index, name in enumerate(names)
    }
    return body.source.table(cells, body.lines)
