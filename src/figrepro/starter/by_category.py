"""Drafts of the kinds that draw against names."""

from collections.abc import Sequence

from figrepro.starter import words
from figrepro.starter.draft import Draft, channel
from figrepro.starter.groups import MOST, colour_by, is_small, tell_apart
from figrepro.starter.measures import main_result, results, spread_of
from figrepro.starter.roles import comparable, scale
from figrepro.starter.words import named

_MOST_METHODS = 6
# So many characters of names fit side by side under a figure of one column.
_ROOM_FOR_NAMES = 50


def bars(draft: Draft, names: Sequence[str], kind: str = "bars") -> None:
    """One value for each name: `bars`, or `dots` with intervals."""
    draft.set("kind", kind)
    groups = tell_apart(draft, names, ("category", "series", "panel", "panel row"))
    offered = results(draft)
    y = main_result(offered)
    columns = _side_by_side(draft, y, offered) if groups == [draft.keys.get("category")] else [y]
    draft.set("y", columns if columns[1:] else y, "each column is a series" if columns[1:] else "")
    if (
        columns[1:]
        and words.SERIES.search(groups[0])
        and len(draft.table) <= _MOST_METHODS
        and not draft.repeats(groups)
    ):
        # A few methods against several benchmarks: the methods get the colours.
        draft.set("series", draft.keys.pop("category"))
        draft.set("y", columns, "each column is a group of bars")
        turn_if_crowded(draft, columns)
        return
    if draft.repeats(groups):
        draft.set("aggregate", "mean", "each has several rows; or median")
        draft.set("errorbars", "sd", "or se, ci95, minmax")
    elif not columns[1:] and (spread := spread_of(draft, y)):
        draft.set("errorbars", spread)
    if "category" in draft.keys:
        turn_if_crowded(draft, draft.table.labels(draft.keys["category"]).names)


def _side_by_side(draft: Draft, y: str, offered: Sequence[str]) -> list[str]:
    """The columns that can share an axis with `y`. Too many bars would be hair-thin."""
    alike = [c for c in offered if not words.AMOUNT.search(c) or words.AMOUNT.search(y)]
    columns = comparable(draft.table, y, alike)
    return columns if len(columns) * len(draft.table) <= MOST["category"] or draft.roles.seeds else [y]


def observations(draft: Draft, names: Sequence[str], y: str, kind: str) -> None:
    """Every row, as a dot or within a box."""
    others = [other for other in ("box", "violin", "dots") if other != kind]
    draft.set("kind", kind, f"or {', '.join(others)}")
    category = named(words.PANEL, names) or next((name for name in names if is_small(draft, name)), names[0])
    draft.set("category", category)
    draft.set("y", channel(y, scale=scale(draft.table, y)))
    crossed = [name for name in names if draft.count([category, name]) > draft.count([category])]
    colour_by(draft, crossed)
    turn_if_crowded(draft, draft.table.labels(category).names)


def improvement(draft: Draft, names: Sequence[str]) -> None:
    draft.set("kind", "improvement")
    tell_apart(draft, names, ("category", "series", "panel", "panel row"))
    if len(measures := draft.roles.measures) < 2:
        raise draft.lacking("`improvement` needs two columns of numbers")
    base = named(words.BASE, measures) or measures[0]
    others = [column for column in measures if column != base]
    draft.set("base", base)
    draft.set("total", named(words.TOTAL, others) or others[0])


def cells(draft: Draft, names: Sequence[str], kind: str = "heatmap") -> None:
    """A `heatmap` or a `table`: two columns of names, or one beside several of numbers."""
    draft.set("kind", kind, "or bars")
    groups = tell_apart(
        draft, names, ("y", "x", "panel") if kind == "heatmap" else ("row", "column", "panel")
    )
    offered = results(draft)
    value = main_result(offered)
    wide = comparable(draft.table, value, offered) if kind == "heatmap" else offered[: MOST["column"]]
    if kind == "heatmap" and len(groups) == len(wide) == 1:
        raise draft.lacking("`heatmap` needs two columns of names, or several of numbers")
    draft.set("value", wide if len(groups) == 1 else value)
    if kind == "table" and len(wide) > 1 and "column" in draft.keys and not spread_of(draft, value):
        # The columns are for the measures, so the second column of names groups the rows.
        draft.set("row", {"column": draft.keys["row"], "group": draft.keys.pop("column")})
        draft.set("value", wide)
    if draft.repeats(groups):
        draft.set("aggregate", "mean", "some cells have several rows")
        if kind == "table":
            draft.set("spread", "sd", "or se, ci95, minmax")
    elif kind == "table" and (len(groups) > 1 or len(wide) == 1) and (spread := spread_of(draft, value)):
        draft.set("spread", spread)


def matrix(draft: Draft, rows: str) -> None:
    """The rows are named as the columns are, as in a confusion or correlation matrix."""
    draft.set("kind", "heatmap")
    draft.set("y", {"column": rows, "label": ""} if rows == "column 1" else rows)
    draft.set("value", list(draft.table.labels(rows).names), "each column is a column of cells")


def confusion(draft: Draft, truth: str, prediction: str) -> None:
    """A row for each prediction, counted."""
    draft.set("kind", "heatmap")
    draft.set("x", prediction)
    draft.set("y", truth)
    if count := next(
        (column for column in draft.roles.measures if column.lower() in ("count", "n", "freq")), None
    ):
        draft.set("value", count)
    else:
        draft.set("aggregate", "count", "add `normalize: rows` for shares of each true class")
    if model := named(
        words.SERIES,
        (name for name in draft.roles.names if is_small(draft, name) and name not in (truth, prediction)),
    ):
        draft.set("panel", model)


def turn_if_crowded(draft: Draft, names: Sequence[str]) -> None:
    if len(names) * max(map(len, names)) > _ROOM_FOR_NAMES:
        draft.set("direction", "horizontal", "leaves room for the names")
