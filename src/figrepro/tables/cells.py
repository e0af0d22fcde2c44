"""The columns behind a table. None has a type: each gives its cells as text or as numbers on request."""

import math
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Protocol, TypeAlias

import numpy as np

from figrepro.columns import Floats, Integers, Labels
from figrepro.errors import Problem
from figrepro.tables.notation import Notation
from figrepro.tables.write import restore_cell

Selection: TypeAlias = slice | Integers
ALL = slice(None)


class Column(Protocol):
    def __len__(self) -> int: ...

    def labels(self, rows: Selection) -> Labels:
        """The cells as text. Names are distinct, in any order, and some may not occur."""

    def numbers(self, rows: Selection) -> Floats:
        """The cells as numbers: NaN where one is missing, and infinite where one is unreadable."""

    def fault(self, row: int) -> Problem:
        """Why that cell is unreadable."""


def tidy(text: str) -> str:
    """A cell without the differences that nobody can see: padding, and how spaces and accents are coded."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).replace("\u00a0", " ").strip("\ufeff\u200b")
        # Half of a surrogate pair, which JSON and file names can hold, could never be printed.
        text = text.encode(errors="backslashreplace").decode()
    return restore_cell(text.strip().rstrip("\0").rstrip())


def number_text(value: float) -> str:
    return "" if math.isnan(value) else str(value).removesuffix(".0")


def renamed(labels: Labels, rename: Callable[[str], str]) -> Labels:
    """Apply `rename` to each name, and merge the names that become equal."""
    new = Labels.of(map(rename, labels.names))
    merged = len(new.names) < len(labels.names)
    return Labels(new.codes[labels.codes] if merged else labels.codes, new.names)


def joined(parts: Sequence[Labels]) -> Labels:
    if len(parts) == 1:
        return parts[0]
    union = Labels.of(name for part in parts for name in part.names)
    recodings = np.split(union.codes, np.cumsum([len(part.names) for part in parts[:-1]], dtype=int))
    codes = [recoding[part.codes] for recoding, part in zip(recodings, parts, strict=False)]
    return Labels(np.concatenate(codes) if codes else union.codes, union.names)


def compacted(labels: Labels) -> Labels:
    """Keep the names that occur, in order of first appearance."""
    codes = labels.codes
    if not len(codes):
        return Labels(codes, ())
    # Rows mostly come in runs, and looking only where a run starts avoids sorting them all.
    starts = np.append(codes[:1], codes[1:][codes[1:] != codes[:-1]])
    present, first = np.unique(starts, return_index=True)
    order = present[np.argsort(first)]
    names = tuple(labels.names[code] for code in order.tolist())
    if names == labels.names[: len(names)]:
        return Labels(codes, names)
    recoding = np.zeros(len(labels.names), np.min_scalar_type(len(names)))
    recoding[order] = np.arange(len(names))
    return Labels(recoding[codes], names)


def narrowed(outer: Selection, inner: Selection, count: int) -> Selection:
    """The rows that `inner` picks from those that `outer` picks from `count`."""
    if not isinstance(outer, slice):
        return outer[inner]
    span = range(count)[outer]
    if isinstance(inner, slice):
        span = span[inner]
        return slice(span.start, span.stop if span.stop >= 0 else None, span.step) if span else slice(0)
    return inner if span == range(count) else inner.astype(np.intp) * span.step + span.start


def positions(rows: Selection, count: int) -> Integers:
    return np.arange(*rows.indices(count)) if isinstance(rows, slice) else rows


class TextColumn:
    """Cells as typed. Each distinct text is parsed once, and only if numbers are asked for."""

    def __init__(self, name: str, cells: Labels, notation: Callable[[], Notation] = Notation) -> None:
        self._name = name
        self._cells = cells
        self._find_notation = notation

    @classmethod
    def of(cls, name: str, texts: Iterable[str], notation: Callable[[], Notation] = Notation) -> "TextColumn":
        return cls(name, renamed(Labels.of(texts), tidy), notation)

    @classmethod
    def constant(cls, name: str, text: str, count: int) -> "TextColumn":
        return cls(name, Labels.repeat(tidy(text), count))

    def __len__(self) -> int:
        return len(self._cells)

    def labels(self, rows: Selection) -> Labels:
        return self._cells.take(rows)

    def numbers(self, rows: Selection) -> Floats:
        return self._values[self._cells.codes[rows]]

    def fault(self, row: int) -> Problem:
        return self._notation.explain(self._cells[row], self._name)

    @cached_property
    def _notation(self) -> Notation:
        return self._find_notation()

    @cached_property
    def _values(self) -> Floats:
        return np.fromiter(map(self._notation.parse, self._cells.names), np.float64)


class Picked:
    """Some rows of another column."""

    def __init__(self, column: Column, rows: Selection) -> None:
        self._column = column
        self._rows = rows

    def __len__(self) -> int:
        rows = self._rows
        return len(range(len(self._column))[rows] if isinstance(rows, slice) else rows)

    def labels(self, rows: Selection) -> Labels:
        return self._column.labels(self._narrowed(rows))

    def numbers(self, rows: Selection) -> Floats:
        return self._column.numbers(self._narrowed(rows))

    def fault(self, row: int) -> Problem:
        return self._column.fault(int(positions(self._narrowed(slice(row, row + 1)), len(self._column))[0]))

    def _narrowed(self, rows: Selection) -> Selection:
        return narrowed(self._rows, rows, len(self._column))


class Stacked:
    """Columns end to end. Each keeps its own notation, and its own name in errors."""

    def __init__(self, parts: Sequence[Column]) -> None:
        self._parts = parts
        self._starts = np.cumsum([0, *map(len, parts)])

    def __len__(self) -> int:
        return int(self._starts[-1])

    def labels(self, rows: Selection) -> Labels:
        return self._labels.take(rows)

    def numbers(self, rows: Selection) -> Floats:
        return self._numbers[rows]

    def fault(self, row: int) -> Problem:
        part = int(np.searchsorted(self._starts, row, side="right")) - 1
        return self._parts[part].fault(row - int(self._starts[part]))

    @cached_property
    def _labels(self) -> Labels:
        return joined([part.labels(ALL) for part in self._parts])

    @cached_property
    def _numbers(self) -> Floats:
        return np.concatenate([part.numbers(ALL) for part in self._parts])


class Deferred:
    """A column that is read only if it is used."""

    def __init__(self, count: int, load: Callable[[], Column]) -> None:
        self._count = count
        self._load = load

    def __len__(self) -> int:
        return self._count

    def labels(self, rows: Selection) -> Labels:
        return self._column.labels(rows)

    def numbers(self, rows: Selection) -> Floats:
        return self._column.numbers(rows)

    def fault(self, row: int) -> Problem:
        return self._column.fault(row)

    @cached_property
    def _column(self) -> Column:
        return self._load()
