"""A table as a spec sees it: typed, renamed, and split into panels and series."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from figrepro import limits
from figrepro.colors import MARKERS, PALETTE
from figrepro.columns import Floats, Labels, describe_rows, without_noise
from figrepro.errors import Place, Problems, error, listing, suggest, warn
from figrepro.figures.grouping import regroup, split
from figrepro.figures.series import Series
from figrepro.marks import Style
from figrepro.spec.appearance import StyleOptions
from figrepro.spec.channels import Categories, Channel, Column, Group, Spread
from figrepro.spec.options import Options
from figrepro.tables.table import Table
from figrepro.text import matches

_WIDE_NAMES, _WIDE_VALUES = "\0column", "\0value"  # No file can have columns of these names.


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
        """A series' style: the spec's wishes, over the kind's `defaults`, over its turn in the palette."""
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
    fields = dict(options)
    table = _lengthened(options, fields, table)
    columns: dict[str, Floats] = {}
    names: dict[str, Labels] = {}
    headings: dict[str, str] = {}
    aliases: dict[str, dict[str, str]] = {}
    for key, field in fields.items():
        with problems.gather(options.place(key, "column")):
            if isinstance(field, Channel | Column):
                heading = table.resolve(field.column if isinstance(field, Column) else field.column[0])
                headings[key] = "" if heading == _WIDE_VALUES else heading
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
                headings[key] = table.resolve(field.column)
                labels = table.labels(field.column)
                names[key], aliases[key] = regroup(labels, field, partial(options.place, key), problems)
                limit = {"series": limits.SERIES, "panel": limits.PANELS}.get(key, limits.CATEGORIES)
                limit.enforce(len(names[key].names))
            elif isinstance(field, Group) and (key != "panel" or field.rename or field.order):
                raise error(f"`column` is missing from `{key}`", hint="Add `column: …`.")
    if "series" in names or fields.get("series") is None:
        _check_styled_names(options, aliases.get("series", {}), problems)
    problems.raise_any()

    provenance = table.labels("provenance") if table.has("provenance") else None
    whole = Series("", "", columns, names, table.origins, table.folder, provenance)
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


def _lengthened(options: Options, fields: dict[str, object], table: Table) -> Table:
    """Melt a channel that lists several columns, and point `fields` at the result."""
    for key, field in options:
        if not isinstance(field, Channel) or len(field.column) == 1:
            continue
        if key != "y" or "series" not in fields:
            raise error(f"`{key}` takes one column", options.place(key), "Only `y` can list several.")
        # The columns' names go to the first grouping that has no column of its own.
        groups = {name: fields[name] for name in ("series", "panel")}
        free = [name for name, group in groups.items() if getattr(group, "column", None) is None]
        if not free:
            hint = "Each listed column becomes a series or a panel: remove `series` or `panel`."
            raise error(
                "`y` lists several columns, with nothing to tell them apart", options.place(key), hint
            )
        problems = Problems()
        for index, column in enumerate(field.column):
            with problems.gather(options.place(key, index)):
                table.resolve(column)
        problems.raise_any()
        group = groups[free[0]]
        fields[free[0]] = (group if isinstance(group, Group) else Group()).model_copy(
            update={"column": _WIDE_NAMES}
        )
        fields[key] = field.model_copy(update={"column": (_WIDE_VALUES,)})
        table = table.melt(field.column, _WIDE_NAMES, _WIDE_VALUES)
    return table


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
            hint = suggest(pattern, aliases, "series")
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
        if len(series) > 1 or key not in options.may_be_blank_alone
        # A series may have no spread at all.
        if key not in ("low", "high", "error") or not np.isnan(values).all()
    ]
    if count := sum(len(rows) for *_, rows in gaps):
        headings = {f"`{dataset.headings[key] or series.name}`": 0 for series, key, rows in gaps if len(rows)}
        first, lines = describe_rows((series.origins, rows) for series, _, rows in gaps)
        message = f"{count:,} missing value{'s' * (count > 1)} of {listing(headings)}, on {lines}"
        warn(message, dataset.clickable(first), "Each is left as a gap.")
