"""Drafts of the kinds that draw against a number or a date."""

from collections.abc import Sequence

import numpy as np

from figrepro.starter import words
from figrepro.starter.draft import Draft, channel, literal
from figrepro.starter.groups import colour_by, tell_apart
from figrepro.starter.measures import logged_together, main_result, results, spread_of
from figrepro.starter.roles import cell_values, readable, scale

_MOST_LABELS = 25
_ROWS_FOR_A_BAND = 1.5


def curves(draft: Draft, x: str, kind: str = "curves") -> None:
    draft.set("kind", kind, "or scatter, trend" if kind == "curves" else "")
    draft.set("x", channel(x, scale="" if words.progress_rank(x) is not None else scale(draft.table, x)))
    # Where x alone tells the rows apart, a name such as the day's weather makes no series.
    names = [
        n
        for n in draft.roles.names
        if draft.repeats([], x) or words.SERIES.search(n) or words.PANEL.search(n)
    ]
    groups = tell_apart(draft, names, ("series", "panel", "panel row"))
    offered = results(draft, x)
    columns = logged_together(draft, offered)[: 1 if "panel" in draft.keys else None]
    _set_y(draft, columns, [column for column in offered if column not in columns])
    if kind == "curves" and any(np.isnan(cell_values(draft.table, column)).any() for column in columns):
        draft.set("gaps", "connect", "some rows have no y; `break` leaves a gap there")
    _combine_runs(draft, groups, x, columns, has_band=kind == "curves")


def _set_y(draft: Draft, columns: Sequence[str], others: Sequence[str]) -> None:
    table, (first, *more) = draft.table, columns
    metric = next((name for name in draft.roles.constants if words.METRIC_NAME.fullmatch(name)), None)
    comment = f"or {', '.join(sorted(others, key=lambda c: not words.SCORE.search(c))[:3])}" if others else ""
    if more:
        shared = {words.quantity(column) for column in columns}
        draft.set(
            "y", channel(list(columns), label=literal(shared.pop()) if len(shared) == 1 else ""), comment
        )
    else:
        label = literal(table.labels(metric).names[0]) if metric and first.lower() == "value" else ""
        draft.set("y", channel(first, label=label), comment)


def _combine_runs(draft: Draft, groups: list[str], x: str, columns: Sequence[str], has_band: bool) -> None:
    series, seeds = draft.keys.get("series"), draft.roles.seeds
    pools = words.seed_pools(draft.table.labels(series).names) if series and has_band else {}
    if series and pools:
        draft.set("series", channel(series, rename={key: literal(name) for key, name in pools.items()}))
        seeds = [series]
    # A trainer logs each metric on a row of its own, so only rows that have a y can collide.
    logged = [draft.rows_with(column) for column in columns if len(readable(draft.table, column))]
    runs = next((s for s in seeds if not any(rows.repeats([*groups, s], x) for rows in logged)), None)
    rows_per_point = max((len(rows.table) / rows.count(groups, x) for rows in logged), default=1)
    if pools or rows_per_point > 1 or (runs and draft.count([*groups, runs]) > draft.count(groups)):
        draft.set("aggregate", "mean", "over the rows that share an x; or median")
        # One run that logged a few steps twice has no spread to speak of.
        if has_band and (runs or rows_per_point > _ROWS_FOR_A_BAND):
            draft.set("band", "sd", "or se, ci95, minmax")
        if has_band and runs:
            draft.set("runs", runs, "aligns runs that log at different steps")
    elif has_band and len(columns) == 1 and (band := spread_of(draft, columns[0]) or _range_of_group(draft)):
        draft.set("band", band)


def _range_of_group(draft: Draft) -> dict[str, str] | None:
    """The band of runs that W&B has grouped."""
    table = draft.table
    has_range = table.layout == "wandb" and (cell_values(table, "min") < cell_values(table, "max")).any()
    return {"low": "min", "high": "max"} if has_range else None


def points(draft: Draft, x: str, y: str | None = None, kind: str = "scatter") -> None:
    table, y = draft.table, y or main_result(results(draft, x))
    draft.set("kind", kind, "or trend, with a fitted line" if kind == "scatter" else "")
    draft.set("x", channel(x, scale=scale(table, x)))
    draft.set("y", channel(y, scale="" if words.SCORE.search(y) else scale(table, y)))
    label = next((name for name in draft.roles.names if len(table) > 1 and not draft.repeats([name])), None)
    colour_by(draft, [name for name in draft.roles.names if name != label])
    if kind == "scatter" and label and len(table) <= _MOST_LABELS:
        draft.set("label", label)
    if spread := spread_of(draft, y):
        draft.set("errorbars", spread)
    if (x_spread := spread_of(draft, x)) and x_spread != spread:
        draft.set("x_errorbars", x_spread)


def traced(draft: Draft, x: str, y: str) -> None:
    """An ROC or precision-recall curve."""
    draft.set("kind", "curves")
    draft.set("x", x)
    draft.set("y", y)
    tell_apart(draft, draft.roles.names + draft.roles.seeds, ("series", "panel", "panel row"))
    draft.set("order", "rows", "joins the points as they come, so the curve can go straight up")
    draft.set("aspect", "equal")


def distribution(draft: Draft, x: str, kind: str = "histogram") -> None:
    draft.set("kind", kind, "or ecdf" if kind == "histogram" else "")
    draft.set("x", channel(x, scale=scale(draft.table, x)))
    colour_by(draft, draft.roles.names)
