"""CSV that is safe to open in a spreadsheet, and that our reader gives back as it was."""

import math
import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeAlias

Cell: TypeAlias = str | int | float | None

# A name that already starts with apostrophes gets one more, so that removing one is always right.
_FORMULA = re.compile(r"'*\s*[-=+@]")
_NEGATIVE_NUMBER = re.compile(r"-([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")
# Spreadsheets in some locales split at these too, which could start a formula in mid-cell.
_NEEDS_QUOTES = re.compile(r'[",;\t\r\n]')
_PLAIN_TEXTS = re.compile(r"(?:(?:\w[\w./:+-]*+|-[0-9]++(?:\.[0-9]++)?+)?+(?:\0|\Z))*+")


def safe_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE_NUMBER.fullmatch(text) else text


def restore_cell(text: str) -> str:
    """Undo `safe_cell`."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def write_csv(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Strings are text and numbers are numbers; None and NaN are empty cells."""
    return "".join(",".join(map(_field, row)) + "\n" for row in chain([header], rows))


def csv_fields(texts: Sequence[str]) -> Sequence[str]:
    """Each text as it is written. One search shows that a column of numbers needs no change."""
    return texts if _PLAIN_TEXTS.fullmatch("\0".join(texts)) else list(map(_field, texts))


def _field(cell: Cell) -> str:
    if isinstance(cell, str):
        text = safe_cell(cell)
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    return "" if cell is None or math.isnan(cell) else str(cell)
