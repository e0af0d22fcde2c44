"""Reads JSON and JSON Lines into a table."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from figrepro.base.columns import Labels
from figrepro.base.errors import Problem, error
from figrepro.tables.cells import TextColumn, renamed, tidy
from figrepro.tables.json_nodes import Document, Number
from figrepro.tables.json_rows import Row, json_rows
from figrepro.tables.lm_eval import is_lm_eval, lm_eval_rows
from figrepro.tables.notation import SAMPLE_ROWS, Evidence, Notation
from figrepro.tables.options import ReadOptions
from figrepro.tables.table import Source, Table, distinct


def read_json(text: str, source: Source, options: ReadOptions) -> Table:
    try:
        nodes = iter(Document(text, source))
        first = next(nodes, None)
        if first is None:
            raise error("there is no data", source.at(), "The file is empty.")
        nodes = chain([first], nodes)
        if options.format == "lm-eval" or (
            not options.format and not options.sheet and is_lm_eval(first.value)
        ):
            rows = chain.from_iterable(map(lm_eval_rows, nodes))
            return replace(_table(rows, source, options), layout="lm-eval")
        return _table(json_rows(nodes, options.sheet), source, options)
    except RecursionError:
        raise error("the JSON is nested too deeply", source.at(), "Write it as a list of rows.") from None


def _table(rows: Iterable[Row], source: Source, options: ReadOptions) -> Table:
    """Nested keys become columns such as `config.lr`. A row that lacks a key has an empty cell."""
    decimal = options.decimal or "."
    lines: list[int] = []
    texts: dict[str, list[str]] = {}
    cell_lines: dict[str, dict[int, int]] = {}
    for index, row in enumerate(rows):
        lines.append(row.line)
        for name, value in _flattened(row.values):
            column = texts.setdefault(name, [])
            if len(column) > index:
                raise error(f"two keys give the column `{name}`", source.at(row.line), "Rename one.")
            if len(column) < index:
                column += [""] * (index - len(column))
            column.append(value.replace(".", decimal) if isinstance(value, Number) else _text(value))
        for name, line in row.cell_lines.items():
            cell_lines.setdefault(name, {})[index] = line
    evidence = Evidence([list(map(tidy, column[:SAMPLE_ROWS])) for column in texts.values()], ",", options)
    cells = {}
    for index, (name, key) in enumerate(zip(distinct(map(tidy, texts)), list(texts), strict=True)):
        column = texts.pop(key)
        labels = renamed(Labels.of(column + [""] * (len(lines) - len(column))), tidy)
        cells[name] = _JsonColumn(
            name, labels, partial(evidence.notation, index), source, cell_lines.get(key, {})
        )
    return source.table(cells, lines)


class _JsonColumn(TextColumn):
    def __init__(
        self,
        name: str,
        cells: Labels,
        notation: Callable[[], Notation],
        source: Source,
        lines: Mapping[int, int],
    ) -> None:
        super().__init__(name, cells, notation)
        self._source = source
        self._lines = lines

    def fault(self, row: int) -> Problem:
        return (
            super()
            .fault(row)
            ._replace(place=self._source.at(self._lines[row]) if row in self._lines else None)
        )


def _flattened(values: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _text(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_text, value))}]"
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
