"""Chooses a kind and its columns for a table."""

from collections import Counter
from collections.abc import Sequence

from figrepro.base.errors import Place, error, listing
from figrepro.starter import roles as words
from figrepro.starter.draft import Draft, channel, literal
from figrepro.starter.roles import (
    Roles,
    cell_values,
    comparable,
    find_roles,
    is_setting,
    named,
    readable,
    scale,
    seed_pools,
)
from figrepro.tables.table import Table

# What can still be read at a glance. Beyond these, the draft keeps the first so many and says so.
_MOST = {"series": 12, "panel": 12, "category": 40, "x": 40, "y": 40}
_MOST_LABELS = 25


def guess(table: Table) -> Draft:
    draft = Draft(table)
    roles = find_roles(table)
    if table.layout == "lm-eval":
        _benchmarks(draft)
    elif table.layout != "table":
        _training_log(draft, roles)
    else:
        _plain_table(draft, roles)
    return draft


def _plain_table(draft: Draft, roles: Roles) -> None:
    table = draft.table
    measures = [column for column in roles.measures if not words.SPREAD.search(column)] or roles.measures
    if not measures or (len(measures) == 1 and not roles.names + roles.constants + roles.seeds):
        raise error(
            "a figure needs a column of numbers, and another column to draw it against",
            Place(table.place(0).file),
            f"The columns are: {listing(f'`{column}`' for column in table.columns)}.",
        )
    if rows := next((name for name in roles.names if set(table.labels(name).names) == set(measures)), None):
        _matrix(draft, rows)
        return
    x = _x_column(draft, measures, roles) if len(measures) > 1 else None
    measures = [column for column in measures if column != x]
    settings = [column for column in measures if is_setting(table, column) and not words.SCORE.search(column)]
    # A setting is worth a series only where rows would otherwise collide.
    if len(settings) < len(measures) and draft.repeats(roles.names + roles.seeds, x):
        measures = [column for column in measures if column not in settings]
        roles.names += settings
    spreads = [column for column in roles.measures if column not in (x, *measures, *roles.names)]
    if x is None and _is_grid(draft, roles.names, least=7):
        _heatmap(draft, roles.names, measures)
    elif x is None:
        _bars(draft, roles, measures, spreads)
    elif (
        is_setting(table, x) and not words.PROGRESS.search(x) and _is_grid(draft, [*roles.names, x], least=9)
    ):
        _heatmap(draft, [*roles.names, x], measures)  # So many curves would be a tangle.
    else:
        _against_x(draft, roles, x, measures, spreads)


def _matrix(draft: Draft, rows: str) -> None:
    """The rows are named as the columns are, as in a confusion or correlation matrix."""
    draft.set("kind", "heatmap")
    draft.set("y", {"column": rows, "label": ""} if rows == "column 1" else rows)
    draft.set("value", list(draft.table.labels(rows).names), "each column is a column of cells")


def _is_grid(draft: Draft, columns: list[str], least: int) -> bool:
    counts = [draft.count([column]) for column in columns]
    return len(columns) == 2 and min(counts) >= least and draft.count(columns) > max(counts)


def _heatmap(draft: Draft, columns: list[str], measures: list[str]) -> None:
    draft.set("kind", "heatmap", "or bars")
    groups = _group(draft, columns, ("y", "x"))
    draft.set("value", named(words.SCORE, measures) or measures[0])
    if draft.repeats(groups):
        draft.set("aggregate", "mean", "some cells have several rows")


def _x_column(draft: Draft, measures: list[str], roles: Roles) -> str | None:
    others = [column for column in measures if not words.SCORE.fullmatch(column)]
    if x := named(words.PROGRESS, others) or named(words.AMOUNT, others):
        return x
    # Where names alone tell the rows apart, the numbers are all results.
    return measures[0] if draft.repeats(roles.names + roles.seeds) or not roles.names else None


def _against_x(draft: Draft, roles: Roles, x: str, measures: list[str], spreads: list[str]) -> None:
    table = draft.table
    label = next((name for name in roles.names if len(table) > 1 and not draft.repeats([name])), None)
    is_scatter = label or (not roles.seeds and not words.PROGRESS.search(x) and draft.repeats(roles.names, x))
    draft.set(
        "kind",
        "scatter" if is_scatter else "curves",
        "or curves, trend" if is_scatter else "or scatter, trend",
    )
    draft.set("x", channel(x, scale=scale(table, x)))
    groups = _group(draft, [name for name in roles.names if name != label], ("series", "panel"))
    y = _set_y(draft, measures, may_be_wide=not groups and not label)
    if not is_scatter:
        _combine_runs(draft, groups, x, roles.seeds, _spread_of(y, spreads, table))
    elif label and len(draft.table) <= _MOST_LABELS:
        draft.set("label", label)


def _bars(draft: Draft, roles: Roles, measures: list[str], spreads: list[str]) -> None:
    names = roles.names or roles.constants[:1] or roles.seeds[:1]
    draft.set("kind", "bars")
    groups = _group(draft, names, ("category", "series", "panel"))
    y = _set_y(draft, measures, may_be_wide=len(groups) == 1)
    if y is None and words.SERIES.search(groups[0]) and len(draft.table) <= 6 and not draft.repeats(groups):
        # A few methods against several benchmarks: the methods get the colours.
        draft.set("series", draft.keys.pop("category"))
        draft.set("y", draft.keys["y"], "each column is a group of bars")
        return
    if draft.repeats(groups):
        draft.set("aggregate", "mean", "each bar has several rows; or median")
        draft.set("errorbars", "sd", "or se, ci95, minmax")
    elif spread := _spread_of(y, spreads, draft.table):
        draft.set("errorbars", spread)
    _turn_if_crowded(draft, groups[0])


def _training_log(draft: Draft, roles: Roles) -> None:
    table = draft.table
    x = table.columns[0]
    draft.set("kind", "curves")
    draft.set("x", x)
    metrics = table.labels("metric").names
    draft.set("y", channel("value", label=literal(metrics[0]) if len(metrics) == 1 else ""))
    names = [name for name in roles.names if name not in (x, "value", "min", "max")]
    groups = _group(draft, names, ("series", "panel"))
    has_range = table.has("min") and (cell_values(table, "min") < cell_values(table, "max")).any()
    _combine_runs(draft, groups, x, roles.seeds, {"low": "min", "high": "max"} if has_range else None)


def _benchmarks(draft: Draft) -> None:
    """One score for each task: the metric that most tasks have, where a task has it."""
    draft.set("kind", "bars")
    if "" in draft.table.labels("group").names:
        draft.keep("group", [""])
    tasks, metrics, filters = (draft.table.labels(name).tolist() for name in ("task", "metric", "filter"))
    scores = list(zip(metrics, filters, strict=True))
    popularity = Counter(scores)
    offered: dict[str, list[tuple[str, str]]] = {}
    for task, score in zip(tasks, scores, strict=True):
        offered.setdefault(task, []).append(score)
    chosen = [max(options, key=popularity.__getitem__) for options in offered.values()]
    keep = [list(dict.fromkeys(part)) for part in zip(*chosen, strict=True)]
    if any(sum(m in keep[0] and f in keep[1] for m, f in set(options)) > 1 for options in offered.values()):
        keep = [[part] for part in popularity.most_common(1)[0][0]]
    draft.keep("metric", keep[0])
    draft.keep("filter", keep[1])

    # One model that was evaluated twice is told apart by its file.
    series = "path" if draft.repeats(["task", "model"]) and draft.table.has("path") else "model"
    for key, column in (("category", "task"), ("series", series)):
        _assign(draft, key, column)
    values = readable(draft.table, "value")
    percent = bool(((values >= 0) & (values <= 1)).all())
    label = literal(keep[0][0]) if len(keep[0]) == 1 else "Score"
    draft.set("y", channel("value", percent=percent, label=f"{label} (%)" if percent else label))
    if draft.repeats(["task", series]):
        draft.set("aggregate", "mean", "each bar has several rows")
    elif len(readable(draft.table, "stderr")):
        draft.set("errorbars", {"error": "stderr"})
    _turn_if_crowded(draft, "task")


def _group(draft: Draft, names: Sequence[str], keys: Sequence[str]) -> list[str]:
    """Give each key a column that tells more rows apart. Any further such column is filtered to one name."""
    # Methods make good series and benchmarks good panels, but it is benchmarks that go along an axis.
    first, last = (words.PANEL, words.SERIES) if keys[0] == "category" else (words.SERIES, words.PANEL)
    ranked = sorted(names, key=lambda name: (not first.search(name), bool(last.search(name))))
    # A column such as a model's family follows from the others, whatever its rank.
    for name in ranked[::-1]:
        others = [other for other in ranked if other != name]
        is_known = first.search(name) or last.search(name)
        if others and not is_known and draft.count(others) == draft.count(ranked):
            ranked = others
    chosen: list[str] = []
    for name in ranked:
        if chosen and draft.count([*chosen, name]) == draft.count(chosen):
            continue
        if len(chosen) < len(keys):
            _assign(draft, keys[len(chosen)], name)
            chosen.append(name)
        else:
            draft.keep(name, draft.table.labels(name).names[:1])
    return chosen


def _assign(draft: Draft, key: str, column: str) -> None:
    names = draft.table.labels(column).names
    if key != "series" or draft.keys["kind"] != "curves" or not seed_pools(names):
        draft.keep(column, names[: _MOST[key]])
    draft.set(key, column)


def _set_y(draft: Draft, measures: list[str], may_be_wide: bool) -> str | None:
    """Returns the column, unless several became series."""
    y = named(words.SCORE, measures) or measures[0]
    columns = comparable(draft.table, y, measures) if may_be_wide else [y]
    if len(columns) > 1:
        draft.set("y", columns, "each column is a series")
        return None
    draft.set("y", y)
    return y


def _spread_of(y: str | None, spreads: list[str], table: Table) -> dict[str, str] | None:
    """The column that holds the spread of `y`: `acc_std` for `acc` or `acc_mean`, or just `std`."""
    for column in spreads if y else ():
        subject = words.SPREAD.sub("", column).strip(" _-.()")
        if subject in (y or "") and (readable(table, column) >= 0).all():
            return {"error": column}
    return None


def _combine_runs(
    draft: Draft, groups: list[str], x: str, seeds: list[str], band: dict[str, str] | None
) -> None:
    series = draft.keys.get("series")
    pools = seed_pools(draft.table.labels(series).names) if series else {}
    if series and pools:
        draft.set("series", channel(series, rename={key: literal(name) for key, name in pools.items()}))
        seeds = [series]
    if pools or draft.repeats(groups, x):
        draft.set("aggregate", "mean", "over the rows that share an x; or median")
        draft.set("band", "sd", "or se, ci95, minmax")
        if runs := next((seed for seed in seeds if not draft.repeats([*groups, seed], x)), None):
            draft.set("runs", runs, "aligns runs that log at different steps")
    elif band:
        draft.set("band", band)


def _turn_if_crowded(draft: Draft, category: str) -> None:
    names = draft.table.labels(category).names
    if len(names) * max(map(len, names)) > 50:
        draft.set("direction", "horizontal", "leaves room for the names")
