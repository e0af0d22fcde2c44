"""A spec being drafted: its keys, a comment for each, and the rows that its filter leaves."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from figrepro.base.errors import FigreproError, Place, error, listing, recorded_warnings
from figrepro.starter.roles import Roles, cell_values
from figrepro.tables.filters import Condition, select
from figrepro.tables.notation import excerpt
from figrepro.tables.table import Table

_PLAIN = re.compile(r"(?!null$)[\w./]([\w./ ()*+-]*[\w./()*+-])?", re.IGNORECASE)
_COMMENT_COLUMN = 34
_FIRST_KEYS = ("kind", "data", "where", "category", "x", "y")
# Stands in for a missing cell, which as NaN would not equal itself.
_FAR = 1e300


class Draft:
    def __init__(self, table: Table, roles: Roles) -> None:
        self.table = table
        self.roles = roles
        self.keys: dict[str, Any] = {}
        self.comments: dict[str, str] = {}
        self.parts: list[Draft] = []
        self._positions: dict[str, NDArray[Any]] = {}

    def set(self, key: str, value: Any, comment: str = "") -> None:
        self.keys[key] = value
        self.comments[key] = comment

    def keep(self, column: str, names: Sequence[str]) -> None:
        """Keep only the rows with those names, if there are any others."""
        if not set(self.table.labels(column).names) <= set(names):
            self._filter(column, Condition(tuple(names)), names[0] if len(names) == 1 else list(names))

    def leave_out(self, column: str, patterns: Sequence[str]) -> None:
        self._filter(column, Condition(none_of=tuple(patterns)), {"not": list(patterns)})

    def use_as_names(self, columns: Sequence[str]) -> None:
        self.roles.measures = [column for column in self.roles.measures if column not in columns]
        self.roles.names += columns

    def lacking(self, message: str) -> FigreproError:
        """The error for a table that has too few columns of some sort."""
        columns = listing(f"`{column}`" for column in self.table.columns)
        hint = f"The columns are: {columns}. {self.table.header_doubt}".strip()
        return error(message, Place(self.table.place(0).file), hint)

    def rows_with(self, column: str) -> "Draft":
        """A draft of only the rows that have a number in that column."""
        return Draft(self.table.take(~np.isnan(cell_values(self.table, column))), self.roles)

    def positions(self, column: str) -> NDArray[Any]:
        """A number for each cell, which equal cells share, and which puts numbers and dates in order."""
        if column not in self._positions:
            self._positions[column] = self._read_positions(column)
        return self._positions[column]

    def count(self, columns: Sequence[str], x: str | None = None) -> int:
        """How many different combinations the rows have of those columns and `x`."""
        keys = [self.positions(column) for column in (*columns, *filter(None, [x]))]
        if not keys:
            return 1
        order = np.lexsort(keys)
        return 1 + int(np.logical_or.reduce([key[order][1:] != key[order][:-1] for key in keys]).sum())

    def repeats(self, columns: Sequence[str], x: str | None = None) -> bool:
        return self.count(columns, x) < len(self.table)

    def lines(self) -> list[str]:
        """The YAML."""
        keys = dict.fromkeys([*(key for key in _FIRST_KEYS if key in self.keys), *self.keys])
        lines = [commented(f"{key}: {flow(self.keys[key])}", self.comments[key]) for key in keys]
        lines += ["subfigures:"] if self.parts else []
        for part in self.parts:
            lines += [f"{'    ' if index else '  - '}{line}" for index, line in enumerate(part.lines())]
        return lines

    def _filter(self, column: str, condition: Condition, written: Any) -> None:
        with recorded_warnings():  # The build gives these.
            self.table = select(self.table, column, condition)
        self._positions = {}
        self.set("where", self.keys.get("where", {}) | {column: written}, "only these rows are drawn")

    def _read_positions(self, column: str) -> NDArray[Any]:
        if column in self.roles.measures:
            return np.nan_to_num(cell_values(self.table, column), nan=-_FAR, posinf=_FAR)
        if column in self.roles.dates:
            # Dates that the spec has yet to settle are told apart by their text.
            with suppress(FigreproError):
                return np.nan_to_num(self.table.times(column).seconds, nan=-_FAR)
        return self.table.labels(column).codes.astype(np.intp)


def commented(line: str, comment: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}}  # {excerpt(comment, 100)}" if comment else line


def flow(value: Any) -> str:
    """A value as YAML on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{flow(key)}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(flow, value)) + "]"
    if isinstance(value, bool):
        return json.dumps(value)
    if _PLAIN.fullmatch(value):
        return str(value)
    quoted = json.dumps(value, ensure_ascii=False)
    return "".join(char if char.isprintable() else f"\\U{ord(char):08x}" for char in quoted)


def channel(column: str | list[str], **settings: Any) -> Any:
    """A column with those of the settings that say something."""
    given = {key: value for key, value in settings.items() if value}
    return {"column": column, **given} if given else column


def literal(name: str) -> str:
    """A name from the data, as spec text in which `$` would start math and `*` emphasis."""
    return name.replace("$", r"\$").replace("*", r"\*")
