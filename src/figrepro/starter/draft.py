"""A spec being drafted: its keys, a comment for each, and the rows that its filter leaves."""

import json
import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from figrepro.starter.roles import cell_values
from figrepro.tables.filters import Condition, select
from figrepro.tables.table import Table

_PLAIN = re.compile(r"(?!null$)[\w./]([\w./ ()*+-]*[\w./()*+-])?", re.IGNORECASE)
_COMMENT_COLUMN = 34


class Draft:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.keys: dict[str, Any] = {}
        self.comments: dict[str, str] = {}

    def set(self, key: str, value: Any, comment: str = "") -> None:
        self.keys[key] = value
        self.comments[key] = comment

    def keep(self, column: str, names: Sequence[str]) -> None:
        """Keep only the rows with those names, if there are any others."""
        if set(self.table.labels(column).names) <= set(names):
            return
        self.table = select(self.table, column, Condition(tuple(names)))
        where = self.keys.get("where", {}) | {column: names[0] if len(names) == 1 else list(names)}
        self.set("where", where, "only these rows are drawn")

    def count(self, columns: Sequence[str], x: str | None = None) -> int:
        """How many different combinations the rows have of those names, and of the numbers in `x`."""
        keys: list[Any] = [self.table.labels(column).codes for column in columns]
        if x is not None:
            keys.append(cell_values(self.table, x))
        if not keys:
            return 1
        order = np.lexsort(keys[::-1])
        ordered = [key[order] for key in keys]
        return 1 + int(np.logical_or.reduce([key[1:] != key[:-1] for key in ordered]).sum())

    def repeats(self, columns: Sequence[str], x: str | None = None) -> bool:
        return self.count(columns, x) < len(self.table)

    def lines(self, first: Sequence[str]) -> list[str]:
        """The YAML, with the keys named in `first` at the top."""
        lines = []
        for key in dict.fromkeys([*(key for key in first if key in self.keys), *self.keys]):
            lines.append(commented(f"{key}: {flow(self.keys[key])}", self.comments[key]))
        return lines


def commented(line: str, comment: str) -> str:
    return f"{line:<{_COMMENT_COLUMN}}  # {comment}" if comment else line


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
    """A name from the data, as spec text in which `$` would start math."""
    return name.replace("$", r"\$")
