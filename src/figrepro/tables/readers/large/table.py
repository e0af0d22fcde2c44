"""Reads a large CSV file with the results of `delimited`, in a fraction of the time and memory.

One pass reads the columns that are wanted, each in the form that its first rows suggest. Any other
column or form, such as the text of a bad cell, is read from the file again on request.
"""

from collections.abc import Collection

import numpy as np

from figrepro.base.columns import Flags, Floats, Labels
from figrepro.base.errors import Problem
from figrepro.tables.cells import MOST_NAMES, Selection, compacted, tidy, too_many_names
from figrepro.tables.notation import Notation, is_missing, is_number
from figrepro.tables.readers.grid import warn_of_short_rows
from figrepro.tables.readers.large.scan import Scanner
from figrepro.tables.table import Table, folded

# A column of numbers with no more values than this, such as a seed, is probably wanted as names.
_FEW_VALUES = 20


def read_large(file: Scanner, wanted: Collection[str] | None) -> Table:
    keys = set(map(folded, file.names if wanted is None else wanted))
    chosen = [index for index, name in enumerate(file.names) if folded(name) in keys]
    numbers = {index: _NumberGatherer(file.notation(index)) for index in chosen if _is_measure(file, index)}
    names = {index: _NameGatherer() for index in chosen if index not in numbers}
    gatherers: dict[int, _NumberGatherer | _NameGatherer] = {**numbers, **names}
    lines = bytearray()
    short_lines: list[int] = []
    for span, block in file.first_pass(names, numbers):
        lines += (block.offsets + span.first_line).data
        short_lines += block.short_lines
        for index, gatherer in gatherers.items():
            gatherer.add(block.columns[index])
    warn_of_short_rows(short_lines, file.source)
    cells = {
        name: _FileCells(
            file,
            index,
            numbers[index].result() if index in numbers else None,
            names[index].result() if index in names and not names[index].overflowed else None,
        )
        for index, name in enumerate(file.names)
    }
    return file.source.table(cells, np.frombuffer(lines, np.uint32))


def _is_measure(file: Scanner, index: int) -> bool:
    cells = {cell for cell in map(tidy, set(file.sample.column(index))) if not is_missing(cell)}
    return not cells or sum(map(is_number, cells)) > max(_FEW_VALUES, len(cells) / 2)


def _parsed(labels: Labels, notation: Notation) -> Floats:
    return np.fromiter(map(notation.parse, labels.names), np.float64)[labels.codes]


class _NumberGatherer:
    """Gathers blocks in a bytearray, which grows in place where joining arrays would double the memory."""

    def __init__(self, notation: Notation) -> None:
        self._notation = notation
        self._buffer = bytearray()

    def add(self, cells: Labels | Floats) -> None:
        if isinstance(cells, Labels):
            cells = _parsed(Labels(cells.codes, tuple(map(tidy, cells.names))), self._notation)
        self._buffer += cells.data

    def result(self) -> Floats:
        return np.frombuffer(self._buffer, np.float64)


class _NameGatherer:
    """Gathers blocks of text, and gives up on a column with too many different names."""

    def __init__(self) -> None:
        self._codes: dict[str, int] = {}
        self._blocks = [np.zeros(0, np.uint8)]

    @property
    def overflowed(self) -> bool:
        return len(self._codes) > MOST_NAMES

    def add(self, cells: Labels | Floats) -> None:
        assert isinstance(cells, Labels)
        if not self.overflowed:
            codes = [self._codes.setdefault(tidy(name), len(self._codes)) for name in cells.names]
            self._blocks.append(np.array(codes, np.min_scalar_type(len(self._codes))).take(cells.codes))

    def result(self) -> Labels:
        return Labels(np.concatenate(self._blocks), tuple(self._codes))


class _FileCells:
    def __init__(self, file: Scanner, index: int, numbers: Floats | None, labels: Labels | None) -> None:
        self._file = file
        self._index = index
        self._numbers = numbers
        self._labels = labels

    def __len__(self) -> int:
        return len(self._file)

    def labels(self, rows: Selection) -> Labels:
        if self._labels is None:
            chosen = np.zeros(len(self), np.bool_)
            chosen[rows] = True
            if not chosen.all():
                # As text, the whole column could be millions of strings.
                return self._read_labels(chosen).take(np.cumsum(chosen, dtype=np.uint32)[rows] - 1)
            self._labels = self._read_labels(chosen)
        return self._labels.take(rows)

    def numbers(self, rows: Selection) -> Floats:
        if self._numbers is None:
            self._numbers = self._read_numbers()
        return self._numbers[rows]

    def fault(self, row: int) -> Problem:
        text = self.labels(slice(row, row + 1))[0]
        return self._file.notation(self._index).explain(text, self._file.names[self._index])

    def _read_numbers(self) -> Floats:
        notation = self._file.notation(self._index)
        if self._labels is not None:
            return _parsed(self._labels, notation)
        numbers = _NumberGatherer(notation)
        for _, block in self._file.later_pass([], [self._index], self._file.spans):
            numbers.add(block.columns[self._index])
        return numbers.result()

    def _read_labels(self, chosen: Flags) -> Labels:
        """Parses only the blocks that hold a chosen row."""
        spans = [span for span in self._file.spans if chosen[span.rows.start : span.rows.stop].any()]
        names = _NameGatherer()
        for span, block in self._file.later_pass([self._index], [], spans):
            cells = block.columns[self._index]
            assert isinstance(cells, Labels)
            names.add(compacted(cells.take(chosen[span.rows.start : span.rows.stop])))
            if names.overflowed:
                raise too_many_names(self._file.names[self._index])
        return names.result()
