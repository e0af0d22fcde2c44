"""Gives columns of names to series, panels and categories, so that every row has its place."""

from collections.abc import Sequence

from figrepro.starter import words
from figrepro.starter.draft import Draft

# What can still be read. Beyond these, the draft keeps the first so many and says so.
MOST = {"series": 20, "panel": 24, "panel row": 6, "category": 80, "x": 60, "y": 60, "row": 80, "column": 20}
# Colours that the eye tells apart in a cloud of points.
_MOST_COLOURS = 10


def tell_apart(draft: Draft, names: Sequence[str], keys: Sequence[str], x: str | None = None) -> list[str]:
    """Give each key a column that tells more rows apart. Any further such column is filtered to one name."""
    free = list(keys)
    chosen: list[str] = []
    ranked = _ranked(draft, names, keys[0])
    for name in ranked:
        if chosen and draft.count([*chosen, name], x) == draft.count(chosen, x):
            continue
        # Unlike metrics get a panel each, unless they are all that there is to name.
        shares_axis = keys[0] == "series" or (keys[0] == "category" and len(ranked) > 1)
        panels = [key for key in free if key.startswith("panel")]
        key = _key_for(draft, name, panels if shares_axis and panels and _has_metrics(draft, name) else free)
        if key is None:
            draft.keep(name, draft.table.labels(name).names[:1])
            continue
        _assign(draft, key, name)
        free.remove(key)
        chosen.append(name)
    return chosen


def colour_by(draft: Draft, names: Sequence[str]) -> list[str]:
    """For figures that draw each row as it is: a series and a panel, if any column suits, and no filter."""
    chosen = []
    fitting = [name for name in names if is_small(draft, name)]
    panel = words.named(words.PANEL, fitting)
    others = [name for name in fitting if name != panel]
    for key, name in (
        ("series", words.named(words.SERIES, others) or next(iter(others), None)),
        ("panel", panel),
    ):
        if name:
            draft.set(key, name)
            chosen.append(name)
    return chosen


def is_small(draft: Draft, name: str) -> bool:
    """Whether a column sorts every row into a few groups."""
    names = draft.table.labels(name).names
    return len(names) <= min(_MOST_COLOURS, len(draft.table) / 2) and "" not in names


def _ranked(draft: Draft, names: Sequence[str], first_key: str) -> list[str]:
    # Methods make good series and benchmarks good panels, but it is benchmarks that go along an axis.
    first, last = (words.PANEL, words.SERIES) if first_key == "category" else (words.SERIES, words.PANEL)
    if first_key == "series":  # Many curves take less room than many panels.
        names = sorted(names, key=lambda name: -min(draft.count([name]), _MOST_COLOURS))
    ranked = sorted(names, key=lambda name: (not first.search(name), bool(last.search(name))))
    # A column such as a model's family follows from the others, whatever its rank.
    for name in ranked[::-1]:
        others = [other for other in ranked if other != name]
        is_known = first.search(name) or last.search(name)
        if others and not is_known and draft.count(others) == draft.count(ranked):
            ranked = others
    return ranked


def _has_metrics(draft: Draft, name: str) -> bool:
    is_metric = words.METRIC_NAME.fullmatch(name) and draft.table.has("value")
    return bool(is_metric) and len(set(map(words.quantity, draft.table.labels(name).names))) > 1


def _key_for(draft: Draft, name: str, free: Sequence[str]) -> str | None:
    names = draft.table.labels(name).names
    count = len(words.seed_pools(names) or names) if draft.keys["kind"] == "curves" else len(names)
    usable = [key for key in free if key != "panel row" or "panel" in draft.keys]
    return next((key for key in usable if count <= MOST[key]), usable[0] if usable else None)


def _assign(draft: Draft, key: str, column: str) -> None:
    names = draft.table.labels(column).names
    if key != "series" or draft.keys["kind"] != "curves" or not words.seed_pools(names):
        draft.keep(column, names[: MOST[key]])
    if key == "panel row":
        draft.set("panel", {"column": draft.keys["panel"], "row": column})
    else:
        draft.set(key, column)
