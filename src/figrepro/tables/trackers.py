"""Turns the CSV exports of Weights & Biases and TensorBoard into long tables."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from figrepro.base.errors import error, listing, warn
from figrepro.tables.cells import Column, TextColumn
from figrepro.tables.table import Source, Table, folded, line_listing, stack, unshadowed

TENSORBOARD_COLUMNS = ("Wall time", "Step", "Value")
_TENSORBOARD_NAME = re.compile(r"run[-_](?P<run>.*?)[-,]tag[-_](?P<metric>.+)")
_WANDB_COLUMN = re.compile(r"(?P<run>.+) - (?P<metric>.+?)(?:__(?P<bound>MIN|MAX))?", re.I | re.S)
_WANDB_FIELDS = ("value", "min", "max")
_REPEAT = re.compile(r"(.+)( \(\d+\))", re.S)


class _Line(NamedTuple):
    """One line of a W&B chart."""

    run: str
    metric: str


def recognise(columns: Sequence[str], stated: str | None) -> str:
    if stated:
        return stated
    if sorted(map(folded, columns)) == sorted(map(folded, TENSORBOARD_COLUMNS)):
        return "tensorboard"
    lines, others = _wandb_lines(columns)
    has_bounds = any(len(fields) == len(_WANDB_FIELDS) for fields in lines.values())
    return "wandb" if has_bounds and others else "table"


def lengthen(table: Table, source: Source, stated: str | None) -> Table:
    """A tracker's export as a long table, and any other table as it is."""
    layout = recognise(table.columns, stated)
    if layout == "table" or layout == table.layout:
        return table
    if layout == "lm-eval":
        hint = "Use its `results_….json`, or remove `format`."
        raise error("this is not JSON, as lm-evaluation-harness writes it", source.at(), hint)
    long = _from_wandb(table, source) if layout == "wandb" else _from_tensorboard(table, source)
    return replace(long, layout=layout)


def _wandb_lines(columns: Sequence[str]) -> tuple[dict[_Line, dict[str, str]], list[str]]:
    """The columns of each line by field, and the columns that belong to none."""
    lines: dict[_Line, dict[str, str]] = {}
    others = []
    known = set(columns)
    for column in columns:
        # Runs may share a name, in which case the later ones' columns have been numbered.
        repeat = _REPEAT.fullmatch(column)
        name, number = repeat.groups() if repeat and repeat[1] in known else (column, "")
        if match := _WANDB_COLUMN.fullmatch(name):
            fields = lines.setdefault(_Line(match["run"] + number, match["metric"]), {})
            fields[(match["bound"] or "value").lower()] = column
        else:
            others.append(column)
    return {line: fields for line, fields in lines.items() if "value" in fields}, others


def _from_wandb(table: Table, source: Source) -> Table:
    lines, others = _wandb_lines(table.columns)
    steps = {line.run: fields["value"] for line, fields in lines.items() if line.metric == "_step"}
    charted = {line: fields for line, fields in lines.items() if line.metric != "_step"} or lines
    if not charted or not others:
        hint = "It needs an x column, then columns named `<run> - <metric>`. Or remove `format`."
        raise error("this is not a chart exported from Weights & Biases", source.at(), hint)
    added = ("run", "metric", *_WANDB_FIELDS)
    axes = {"step" if folded(name) == "step" else unshadowed(name, added): name for name in others}
    blank = TextColumn.constant("", "", len(table))
    parts = []
    for (run, metric), fields in charted.items():
        cells: dict[str, Column] = {name: table.cells[column] for name, column in axes.items()}
        if steps:
            cells[unshadowed("step", axes)] = table.cells.get(steps.get(run, ""), blank)
        cells["run"] = TextColumn.constant("run", run, len(table))
        cells["metric"] = TextColumn.constant("metric", metric, len(table))
        cells |= {field: table.cells.get(fields.get(field, ""), blank) for field in _WANDB_FIELDS}
        # An empty cell is a step at which the run logged nothing. A logged NaN stays, as a gap.
        values = table.labels(fields["value"])
        logged = np.array(list(map(bool, values.names)), np.bool_)[values.codes]
        parts.append(replace(table, cells=cells).take(logged))
    logged_runs = {line.run for line, part in zip(charted, parts, strict=True) if len(part)}
    if empty := dict.fromkeys(f"`{line.run}`" for line in charted if line.run not in logged_runs):
        warn(f"nothing was logged by {listing(empty)}", source.at())
    return stack(parts)


def _from_tensorboard(table: Table, source: Source) -> Table:
    if not all(map(table.has, TENSORBOARD_COLUMNS)):
        hint = f"It needs the columns {listing(TENSORBOARD_COLUMNS)}. Or remove `format`."
        raise error("this is not a TensorBoard export", source.at(), hint)
    time, step, value = (table.cells[table.resolve(name)] for name in TENSORBOARD_COLUMNS)
    named = _TENSORBOARD_NAME.fullmatch(source.path.stem)
    cells = {
        "step": step,
        "run": TextColumn.constant("run", named["run"] if named else source.path.stem, len(table)),
        "metric": TextColumn.constant("metric", named["metric"] if named else "", len(table)),
        "value": value,
        "wall_time": time,
    }
    return _without_superseded(replace(table, cells=cells))


def _without_superseded(table: Table) -> Table:
    """A run resumed from a checkpoint supersedes what it had logged from that step on."""
    steps = table.numbers("step")
    if (steps[1:] > steps[:-1]).all():
        return table
    is_timed = table.is_numeric("wall_time")
    order = np.argsort(table.numbers("wall_time"), kind="stable") if is_timed else np.arange(len(table))
    lowest_from_here = np.fmin.accumulate(steps[order][::-1])[::-1]
    superseded = np.sort(order[:-1][steps[order][:-1] >= lowest_from_here[1:]])
    if not len(superseded):
        return table
    lines = line_listing(table.origins.lines[superseded].tolist())
    warn(
        f"the run went back to an earlier step, so the values that it replaced are left out ({lines})",
        table.place(int(superseded[0])),
        "To keep every row, set `format: table` under `data`.",
    )
    return table.take(np.delete(np.arange(len(table)), superseded))
