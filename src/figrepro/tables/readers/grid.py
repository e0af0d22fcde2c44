"""From rows of text to a table: finds the header, and keeps ragged rows from shifting columns."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from figrepro.base.errors import error, listing, warn
from figrepro.tables.cells import TextCells, tidy
from figrepro.tables.notation import SAMPLE_ROWS, NotationFinder, excerpt
from figrepro.tables.numerals import is_missing, is_number
from figrepro.tables.options import ReadOptions
from figrepro.tables.table import DataFile, Table, distinct, line_listing

# The header is looked for among this many rows that are not blank.
HEAD_ROWS = 100
# As in a Markdown table, or one printed on a terminal.
_UNDERLINE = re.compile(r":?-{3,}:?")


class TextRow(NamedTuple):
    line: int
    cells: list[str]


def is_blank(cells: Iterable[str]) -> bool:
    return not "".join(cells).strip()


@dataclass(frozen=True)
class TableHeader:
    line: int
    """Its last line, below which the rows start."""
    names: list[str]


def find_header(head: Sequence[TextRow], source: DataFile, options: ReadOptions) -> TableHeader:
    """The header among a file's first rows, none of which is blank."""
    if not head:
        raise error("there is no data", source.at(), "It needs a row of column names, then the rows.")
    head = [TextRow(line, [tidy(cell) for cell in cells]) for line, cells in head[:HEAD_ROWS]]
    if options.header_line not in (None, head[0].line):
        raise error("`header_line` names a line that has no column names", source.at(options.header_line))
    index = 0 if options.header_line else header_index(head)
    line, cells = head[index]
    width = max([0, *_filled(cells), *(c for c in _in_use(head[index + 1 :]) if c < len(cells))]) + 1
    typed = [cell or f"column {column + 1}" for column, cell in enumerate(cells[:width])]
    names = distinct(typed)
    if repeats := [f"`{name}`" for name, old in zip(names, typed, strict=True) if name != old]:
        warn(f"columns share a name, so the later ones are called {listing(repeats)}", source.at(line))
    if all(map(is_number, typed)):
        hint = "If it is data, add a row of names above it."
        warn("this row of numbers is read as the column names", source.at(line), hint)
    is_underlined = index + 1 < len(head) and all(
        map(_UNDERLINE.fullmatch, filter(None, head[index + 1].cells))
    )
    return TableHeader(head[index + 1].line if is_underlined else line, names)


def header_index(head: Sequence[TextRow]) -> int:
    """The first row that names the columns in use. Above it are titles and notes."""
    # pandas and R leave the first column, of row names, without a name.
    needed = sorted(_in_use([record for record in head[1:] if not is_note(record.cells)]))[1:]
    is_full = [_filled(cells).issuperset(needed) for _, cells in head]
    is_words = [_is_words(cells) for _, cells in head]
    for index, (line, cells) in enumerate(head):
        if not is_full[index]:
            continue
        # A title can fill the columns too, but it is a comment or stands apart, and more words follow.
        below = index + 1
        words_follow = below < len(head) and is_words[below] and not all(is_words)
        is_comment = cells[0].startswith("#")
        if words_follow and (is_comment or (is_full[below] and head[below].line > line + 1)):
            continue
        # A header with a name missing is followed by data, which must not be taken for the header.
        above = index - 1
        follows_header = above >= 0 and is_words[above] and len(_filled(head[above].cells)) > 1
        return above if follows_header and any(map(is_number, cells)) else index
    return 0


def is_note(cells: Sequence[str]) -> bool:
    return len(cells) == 1 and cells[0].lstrip().startswith("#")


def _is_words(cells: Iterable[str]) -> bool:
    return not any(is_number(cell) or is_missing(cell) for cell in cells if cell)


def _filled(cells: Sequence[str]) -> set[int]:
    return {column for column, cell in enumerate(cells) if cell}


def _in_use(records: Sequence[TextRow]) -> set[int]:
    """The columns that most rows fill."""
    counts = Counter(column for record in records for column in _filled(record.cells))
    return {column for column, count in counts.items() if 2 * count > len(records)}


@dataclass
class TableBody:
    """The rows under a header, each with one cell for each column."""

    width: int
    source: DataFile
    lines: list[int] = field(default_factory=list)
    rows: list[list[str]] = field(default_factory=list)
    short_lines: list[int] = field(default_factory=list)

    def extend(self, records: Iterable[TextRow]) -> "TableBody":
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

    def notations(self, names: Sequence[str], delimiter: str, options: ReadOptions) -> NotationFinder:
        samples = [list(map(tidy, set(self.column(index, SAMPLE_ROWS)))) for index in range(self.width)]
        return NotationFinder(names, samples, delimiter, options)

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


def warn_of_short_rows(lines: Sequence[int], source: DataFile) -> None:
    if lines:
        message = f"fewer cells than the header on {line_listing(lines)}: the last columns are read as empty"
        warn(message, source.at(lines[0]), "Check that no cell is left out in the middle.")


def tabulate(
    records: Iterator[TextRow], source: DataFile, options: ReadOptions, delimiter: str = ","
) -> Table:
    """A table from all of a file's rows that are not blank, from `header_line` on."""
    head = list(islice(records, HEAD_ROWS))
    header = find_header(head, source, options)
    below = (record for record in chain(head, records) if record.line > header.line)
    body = TableBody(len(header.names), source).extend(below)
    warn_of_short_rows(body.short_lines, source)
    return table_of(header.names, body, options, delimiter)


def table_of(names: Sequence[str], body: TableBody, options: ReadOptions, delimiter: str = ",") -> Table:
    notations = body.notations(names, delimiter, options)
    cells = {
        name: TextCells.of(name, body.column(index), partial(notations.of, index))
        for index, name in enumerate(names)
    }
    return body.source.table(cells, body.lines)
