"""CSV and its relatives: finds the delimiter, and splits text into records that know their line."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from figrepro.base.errors import FigreproError, Problem
from figrepro.tables.numerals import is_number
from figrepro.tables.options import ReadOptions
from figrepro.tables.readers.grid import HEAD_ROWS, TextRow, header_index, is_blank, is_note, tabulate
from figrepro.tables.table import DataFile, Table

# In a tie the earlier one wins: commas turn up inside the cells of other files, as in `1,5;2,5`.
_DELIMITERS = "\t;,|"
_EXCEL_HINT = re.compile(r'"?sep=([^\r\n"])"?\s*', re.IGNORECASE)
_FENCE = re.compile(r"```\w*\s*")
_LONGEST_CELL = 2**24


class OpenQuoteError(FigreproError):
    """The text ended inside a quoted cell."""


def read_delimited(text: str, source: DataFile, options: ReadOptions, first_line: int = 1) -> Table:
    lines = split_lines(text)
    delimiter = find_delimiter(lines, source, options)
    skipped = lines_to_skip(lines, options, first_line)
    found = records(lines[skipped:], delimiter, source, first_line + skipped)
    return tabulate(found, source, options, delimiter)


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, break only where an editor does."""
    return io.StringIO(text, newline=None).readlines()


def lines_to_skip(lines: Sequence[str], options: ReadOptions, first_line: int = 1) -> int:
    if options.header_line:
        return max(0, options.header_line - first_line)
    return 1 if lines and _EXCEL_HINT.fullmatch(lines[0]) else 0


def records(lines: Sequence[str], delimiter: str, source: DataFile, first_line: int = 1) -> Iterator[TextRow]:
    """The rows that are not blank, each with the line on which it starts."""
    if csv.field_size_limit() < _LONGEST_CELL:
        csv.field_size_limit(_LONGEST_CELL)
    if delimiter == " ":
        # The `#` before NumPy's header must not become a column of its own.
        lines = [re.sub(r"^# +", "#", line.strip()) + "\n" for line in lines]
    # The extra line is swallowed by a quote that is still open, which gives that quote away.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            end = reader.line_num
            if end > len(lines) and cells:
                raise OpenQuoteError(_quote_problem(source, first_line + start))
            if end > start + 1:
                _check_quotes(lines[start:end], delimiter)
            if not is_blank(cells) and not (len(cells) == 1 and _FENCE.fullmatch(cells[0])):
                yield TextRow(first_line + start, cells)
            start = end
    except csv.Error:
        raise FigreproError(_quote_problem(source, first_line + start)) from None


def _check_quotes(lines: Sequence[str], delimiter: str) -> None:
    """A cell may span lines, but two stray quotes must not swallow the rows between them."""
    unpadded = [re.sub(r'" +', '"', line) if delimiter != " " else line for line in lines]
    list(csv.reader(unpadded, delimiter=delimiter, skipinitialspace=True, strict=True))


def _quote_problem(source: DataFile, line: int) -> Problem:
    hint = 'Close it. A quote inside a quoted cell is written twice: "5"" disk".'
    return Problem("a quote opens in this row and is not closed", source.at(line), hint)


def find_delimiter(lines: Sequence[str], source: DataFile, options: ReadOptions) -> str:
    if options.separator:
        return options.separator
    if lines and (hint := _EXCEL_HINT.fullmatch(lines[0])):
        return hint[1]
    head = lines[lines_to_skip(lines, options) :][: 10 * HEAD_ROWS] or lines
    candidates = [delimiter for delimiter in _DELIMITERS if any(delimiter in line for line in head)]
    if len(candidates) == 1:
        return candidates[0]
    return max(candidates or ", ", key=lambda delimiter: _fit(head, delimiter, source))


def _fit(lines: Sequence[str], delimiter: str, source: DataFile) -> tuple[bool, int, bool]:
    """How table-like a delimiter makes the lines: whether there is a header, and how many rows agree."""
    head: list[TextRow] = []
    with suppress(FigreproError):
        for record in islice(records(lines, delimiter, source), HEAD_ROWS):
            head.append(TextRow(record.line, [cell.strip() for cell in record.cells]))
    rows = head[header_index(head) :]
    widths = Counter(len(cells) for _, cells in rows[1:] if not is_note(cells))
    if not rows or len(rows[0].cells) < 2:
        return False, 0, False
    has_numbers = any(is_number(cell) for _, cells in rows for cell in cells)
    if delimiter == " " and (len(widths) > 1 or not has_numbers):
        return False, -1, False
    return True, max(widths.values(), default=0), has_numbers
