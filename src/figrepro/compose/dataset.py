"""A table as a spec sees it: typed, renamed, and split into panels and series."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from figrepro.base import limits
from figrepro.base.columns import Floats, Labels, describe_rows, without_noise
from figrepro.base.errors import Place, Problems, error, listing, suggest, warn
from figrepro.compose import wide
from figrepro.compose.grouping import in_numeric_order, regroup, split
from figrepro.compose.series import Series
from figrepro.scene.colors import MARKERS, PALETTE
from figrepro.scene.marks import Style
from figrepro.scene.text import matches
from figrepro.spec.appearance import StyleOptions
from figrepro.spec.channels import Categories, Channel, Column, Group, Spread
from figrepro.spec.options import Options
from figrepro.tables.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    panels: Mapping[str, tuple[Series, ...]]
    series_names: tuple[str, ...]
    headings: Mapping[str, str]  # The file's name for the column of each key.
    aliases: Mapping[str, Mapping[str, str]]
    styles: Mapping[str, Mapping[str, object]]

    def __iter__(self) -> Iterator[Series]:
        return (series for panel in self.panels.values() for series in panel)

    def style(self, series: str, **defaults: object) -> Style:
        """A series' style: the spec's settings, over the kind's `defaults`, over its turn in the palette."""
        markers = [marker for marker in MARKERS if marker != "none"]
        turn = {"marker": markers[self.series_names.index(series) % len(markers)]}
        return Style(**{**turn, **defaults, **self.styles[series]})  # type: ignore[arg-type]

    def clickable(self, origin: Place) -> Place:
        """An origin, which is relative to the spec, as a path from the working directory."""
        return origin._replace(file=str(next(iter(self)).folder / origin.file))

    def shown_name(self, key: str, name: str, place: Place) -> str:
        """The series or panel that a spec means by `name`, which may be its name before renaming."""
        known = self.aliases.get(key, {})
        if name not in known:
            hint = suggest(name, filter(None, known), f"{key} names")
            raise error(f"the data has no {key} `{name}`", place, hint)
        return known[name]


def columns_wanted(options: Options) -> set[str]:
    wanted = {"provenance"}
    for _, field in options:
        if isinstance(field, Channel):
            wanted.update(field.column)
        elif isinstance(field, Column | Group) and field.column:
            wanted.add(field.column)
        elif isinstance(field, Spread):
            wanted.update(filter(None, (field.low, field.high, field.error)))
    return wanted


def read_dataset(options: Options, table: Table, shared_styles: Mapping[str, StyleOptions]) -> Dataset:
    """Read the column of every `Channel`, `Column`, `Spread` and `Group` field of the options."""
    problems = Problems()
    table, fields = wide.lengthened(options, table)
    columns: dict[str, Floats] = {}
    names: dict[str, Labels] = {}
    headings: dict[str, str] = {}
    aliases: dict[str, dict[str, str]] = {}
    for key, field in fields.items():
        with problems.gather(options.place(key, "column")):
            if isinstance(field, Channel | Column):
                heading = table.resolve(field.column if isinstance(field, Column) else field.column[0])
                headings[key] = "" if heading == wide.VALUES else heading
                columns[key] = _scaled(table.numbers(heading), field.percent)
                if field.percent and np.fmax.reduce(np.abs(columns[key])) > 1000:
                    message = f"`percent` makes values above 1000% of `{headings[key] or key}`"
                    warn(message, options.place(key, "percent"), "Remove it if they are percentages already.")
            elif isinstance(field, Spread):
                percent = getattr(fields.get("y"), "percent", False)
                for part, heading in field.model_dump(exclude={"of"}, exclude_none=True).items():
                    headings[part] = table.resolve(heading)
                    columns[part] = _scaled(table.numbers(heading), percent)
            elif isinstance(field, Group) and field.column is not None:
                is_wide = field.column == wide.NAMES
                headings[key] = "" if is_wide else table.resolve(field.column)
                labels = table.labels(field.column)
                labels = labels if is_wide else in_numeric_order(labels)
                names[key], aliases[key] = regroup(labels, field, partial(options.place, key), problems)
                limit = {"series": limits.SERIES, "panel": limits.PANELS}.get(key, limits.CATEGORIES)
                limit.enforce(len(names[key].names))
            elif isinstance(field, Group) and (key != "panel" or field.rename or field.order):
                raise error(
                    f"`{key}` needs a column",
                    hint=f"Write `{key}: COLUMN`. {suggest('', table.columns, 'columns')}",
                )
    if "series" in names or fields.get("series") is None:
        _check_styled_names(options, aliases.get("series", {}), problems)
    problems.raise_any()

    provenance = table.labels("provenance") if table.has("provenance") else None
    whole = Series("", "", columns, names, table.origins, table.folder, provenance)
    _check_one_metric(options, table, whole)
    for key, labels in names.items():
        is_grouping = key in ("series", "panel") or isinstance(fields[key], Categories)
        if is_grouping and "" in labels.names and len(labels.names) > 1:
            rows = np.flatnonzero(labels.codes == labels.names.index(""))
            _, lines = describe_rows([(whole.origins, rows)])
            message = f"`{headings[key]}` is empty on {lines}, which are drawn without a name"
            warn(message, whole.place(rows[0]), "Fill in the name, or leave those rows out with `where`.")
    series_names = names["series"].names if "series" in names else ("",)
    styles = _styles(series_names, aliases.get("series", {}), (shared_styles, options.styles))
    dataset = Dataset(_split(whole), series_names, headings, aliases, styles)
    _warn_of_gaps(options, dataset)
    return dataset


def _check_one_metric(options: Options, table: Table, whole: Series) -> None:
    """A tracker's export holds many metrics in one column, and no figure means to pool them."""
    if table.layout == "table":
        return
    groups = [labels.codes for key, labels in whole.names.items() if key != "runs"]
    for column in filter(table.has, ("metric", "filter")):
        labels = table.labels(column)
        combinations = np.unique(np.column_stack([np.zeros(len(table), int), *groups, labels.codes]), axis=0)
        if len(np.unique(combinations[:, :-1], axis=0)) < len(combinations):
            hint = f"Choose one, as in `where: {{{column}: {labels.names[0]}}}`, or add `panel: {column}`."
            message = f"the rows of one series mix several of `{column}`: {listing(labels.names)}"
            raise error(message, options.place("y"), hint)


def _scaled(values: Floats, percent: bool) -> Floats:
    if (np.fmax.reduce(values) > 1e100) or (np.fmin.reduce(values) < -1e100):
        raise error("the column holds a number beyond 1e100", hint="Rescale it, or leave that row out.")
    return without_noise(values * 100, digits=15) if percent else values


def _split(whole: Series) -> dict[str, tuple[Series, ...]]:
    names = dict(whole.names)
    panel, series = (names.pop(key, Labels.repeat("", len(whole))) for key in ("panel", "series"))
    whole = replace(whole, names=names)
    codes = series.codes
    if len(panel.names) > 1:
        codes = panel.codes.astype(np.uint16) * np.uint16(len(series.names)) + codes.astype(np.uint16)
    panels: dict[str, list[Series]] = {}
    for code, rows in split(codes):
        panel_name, name = panel.names[code // len(series.names)], series.names[code % len(series.names)]
        panels.setdefault(panel_name, []).append(replace(whole.take(rows), name=name, panel=panel_name))
    return {name: tuple(members) for name, members in panels.items()}


def _check_styled_names(options: Options, aliases: Mapping[str, str], problems: Problems) -> None:
    for pattern in options.styles:
        if pattern != "*" and not any(matches(name, pattern) for name in aliases):
            hint = (
                suggest(pattern, aliases, "series")
                if aliases
                else "Styles belong to series: add `series: COLUMN`."
            )
            problems.add(f"the data has no series `{pattern}`", options.place("styles", pattern), hint)


def _styles(
    names: tuple[str, ...], aliases: Mapping[str, str], layers: Iterable[Mapping[str, StyleOptions]]
) -> dict[str, dict[str, object]]:
    styles: dict[str, dict[str, object]] = {name: {} for name in names}
    for layer in layers:
        for pattern in sorted(layer, key=lambda pattern: (pattern != "*", "*" not in pattern)):
            for alias, name in (aliases or {"": ""}).items():
                if matches(alias, pattern):
                    styles[name] |= layer[pattern].model_dump(exclude_none=True)
    for style in styles.values():
        style["stated"] = frozenset(style)
    taken = {style.get("color") for style in styles.values()}
    free = [color for color in PALETTE if color not in taken] or PALETTE
    for turn, style in enumerate(style for style in styles.values() if "color" not in style):
        style["color"] = free[turn % len(free)]
    return styles


def _warn_of_gaps(options: Options, dataset: Dataset) -> None:
    gaps = [
        (series, key, np.flatnonzero(np.isnan(values)))
        for series in dataset
        for key, values in series.columns.items()
        if not options.expects_blanks(key, values)
    ]
    if count := sum(len(rows) for *_, rows in gaps):
        headings = {dataset.headings[key] for _, key, rows in gaps if len(rows)} - {""}
        of = f" of {listing(f'`{heading}`' for heading in sorted(headings))}" if headings else ""
        first, lines = describe_rows((series.origins, rows) for series, _, rows in gaps)
        message = f"{count:,} missing value{'s' * (count > 1)}{of}, on {lines}"
        warn(message, dataset.clickable(first), options.gap_hint)
