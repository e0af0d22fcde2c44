"""How a column writes its numbers: `1,024`, `12,5`, `84.4%`, `−3`, `N/A`."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from figrepro.base.errors import Problem
from figrepro.tables.options import ReadOptions

# Infinity cannot be drawn either, so one value marks every cell that is an error.
UNREADABLE = math.inf
MISSING = frozenset({"", "-", "--", "nan", "-nan", "na", "n/a", "#n/a", "<na>", "null", "none"})
# A notation is judged from this many rows, so that a file reads the same however long it grows.
SAMPLE_ROWS = 1000

_FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_TO_ASCII = _FULL_WIDTH | str.maketrans("−–—‑\u00a0\u2009\u202f’", "----   '")


def _grammar(point: str, group: str) -> re.Pattern[str]:
    grouped = rf"[1-9][0-9]{{0,2}}(?P<group>[{group} '])[0-9]{{3}}(?:(?P=group)[0-9]{{3}})*"
    digits = rf"(?:{grouped}|[0-9]+)(?:[{point}][0-9]*)?|[{point}][0-9]+"
    return re.compile(rf"([-+]?(?:{digits})(?:[eE][-+]?[0-9]+)?) ?%?")


_GRAMMARS = {".": _grammar(".", ","), ",": _grammar(",", ".")}


def _ascii(text: str) -> str:
    return text if text.isascii() else text.translate(_TO_ASCII)


def _read(text: str, decimal: str) -> float | None:
    match = _GRAMMARS[decimal].fullmatch(text)
    if not match:
        return None
    digits = match[1].replace(match["group"], "") if match["group"] else match[1]
    return float(digits.replace(",", "."))


def readings(text: str) -> dict[str, float]:
    """The value of `text` under each decimal mark that makes it a number."""
    text = _ascii(text)
    return {mark: value for mark in _GRAMMARS if (value := _read(text, mark)) is not None}


def is_number(text: str) -> bool:
    return bool(readings(text))


def is_missing(text: str) -> bool:
    return _ascii(text).lower() in MISSING


@dataclass(frozen=True)
class Notation:
    decimal: str | None = "."
    """None when the file does not tell. Then only cells with a single reading are numbers."""
    missing: tuple[str, ...] = ()
    percent: bool = False
    """Whether the column has percent signs, which make a bare fraction in it doubtful."""

    def parse(self, text: str) -> float:
        """The number; NaN if it is missing; UNREADABLE otherwise."""
        if text in self.missing:
            return math.nan
        value = self._value(text)
        if value is None:
            return math.nan if is_missing(text) else UNREADABLE
        return UNREADABLE if self._is_stray_fraction(text, value) else value

    def _value(self, text: str) -> float | None:
        if self.decimal:
            return _read(_ascii(text), self.decimal)
        values = set(readings(text).values())
        return values.pop() if len(values) == 1 else None

    def _is_stray_fraction(self, text: str, value: float) -> bool:
        return self.percent and 0 < abs(value) <= 1 and not _ascii(text).endswith("%")

    def explain(self, text: str, column: str) -> Problem:
        """Why `parse` found the cell unreadable."""
        cell = f"`{excerpt(text)}` in column `{column}`"
        values = readings(text)
        if text.lower().lstrip("+-−") in ("inf", "infinity", "∞") or any(map(math.isinf, values.values())):
            return Problem(f"{cell} is infinite, so it cannot be drawn", hint=_gap_hint(text))
        if not values:
            # A cell such as `94.1 ± 0.2` holds data, which calling it missing would throw away.
            hint = "Keep the bare number, and put a spread in a column of its own."
            return Problem(f"{cell} is not a number", hint=hint if text[:1].isdigit() else _gap_hint(text))
        if self._value(text) is not None:
            hint = "Other cells of the column have a percent sign. Write them all one way."
            return Problem(f"{cell} could be a fraction or a percentage", hint=hint)
        if self.decimal:
            hint = "Write the whole column one way, or set `decimal` under `data`."
            return Problem(f"{cell} is not a number with `{self.decimal}` as the decimal mark", hint=hint)
        hint = 'Say which mark is the decimal one, under `data`: `decimal: "."` or `decimal: ","`.'
        return Problem(f"{cell} is ambiguous: it could be {values['.']:g} or {values[',']:g}", hint=hint)


def excerpt(text: str, most: int = 60) -> str:
    """Text cut to fit on one line of a message."""
    shown = "".join(char if char.isprintable() else repr(char)[1:-1] for char in text[:most])
    return f"{shown}…" if len(text) > most else shown


def _gap_hint(text: str) -> str:
    example = f'`missing: ["{text}"]`' if text == excerpt(text, 20) and '"' not in text else "`missing`"
    return f"Correct it, or leave a gap by adding {example} under `data`."


class NotationFinder:
    """Works out each column's notation from the first rows of a file.

    `1,024` and `1.234` have two readings. A cell with only one, such as `12,5`, settles them: first
    a cell of the same column, then one of another column of numbers.
    """

    def __init__(self, samples: Sequence[Sequence[str]], delimiter: str, options: ReadOptions) -> None:
        self._samples = samples
        self._delimiter = delimiter
        self._options = options

    def of(self, column: int) -> Notation:
        cells = set(self._samples[column])
        decimal = self._options.decimal or _decimal_shown(cells) or self._decimal_implied(cells)
        percent = any(_ascii(cell).endswith("%") and is_number(cell) for cell in cells)
        return Notation(decimal, tuple(self._options.missing), percent)

    def _decimal_implied(self, cells: set[str]) -> str | None:
        if self._delimiter == ";":
            return next(iter(self._marks_in_file)) if len(self._marks_in_file) == 1 else None
        # Elsewhere the point is the rule, and a column of lists such as `1,2` must not overturn it.
        if "," in self._marks_in_file:
            return None
        if self._delimiter == "," or self._marks_in_file:
            return "."
        return None if any("," in cell for cell in cells) else "."

    @cached_property
    def _marks_in_file(self) -> set[str]:
        columns = [set(sample) for sample in self._samples]
        numeric = [cells for cells in columns if all(is_number(c) or is_missing(c) for c in cells)]
        return {mark for cells in numeric if (mark := _decimal_shown(cells))}


def _decimal_shown(cells: Iterable[str]) -> str | None:
    """The mark that most cells require, with a tie going to the point."""
    votes = Counter(next(iter(marks)) for marks in map(readings, cells) if len(marks) == 1)
    return max(".,", key=votes.__getitem__) if votes else None
