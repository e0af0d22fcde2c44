"""A table as a spec sees it: typed, renamed, and split into panels and series."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from figrepro.base import limits
from figrepro.base.columns import Labels, describe_rows
from figrepro.base.errors import Place, error, listing, located, suggest, warn
from figrepro.compose.facets import PANEL_ROW, GridCell, crossed
from figrepro.compose.grouping import nested_names, split
from figrepro.compose.keyed_columns import KeyedColumns
from figrepro.compose.series import Series
from figrepro.compose.unused_columns import MOST_ROWS_KEPT, difference_hint, require_one_metric
from figrepro.scene.colors import MARKER_CYCLE
from figrepro.scene.marks import Style
from figrepro.spec.channels import Categories
from figrepro.spec.options import Options
from figrepro.tables.table import Table


@dataclass(frozen=True, eq=False)
class Dataset:
    panels: Mapping[str, tuple[Series, ...]]
    series_names: tuple[str, ...]
    headings: Mapping[str, str]  # The file's name for the column of each key.
    aliases: Mapping[str, Mapping[str, str]]
    styles: Mapping[str, Mapping[str, object]] = field(default_factory=dict)
    turns: Mapping[str, int] = field(default_factory=dict)  # Each series' place among the whole figure's.
    times: Mapping[str, str] = field(default_factory=dict)  # The zone of each key whose column holds dates.
    grid: Mapping[str, GridCell] = field(default_factory=dict)  # For panels in rows and columns.
    decimals: Mapping[str, int] = field(default_factory=dict)  # Those that a key's cells were typed with.
    # For each panel, the categories that earlier layers have placed. This one's must follow them.
    placed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Series]:
        return (series for panel in self.panels.values() for series in panel)

    def style(self, series: str, **defaults: object) -> Style:
        """A series' style: the spec's settings, over the kind's `defaults`, over its turn in the palette."""
        place = self.turns[series] if self.turns else self.series_names.index(series)
        turn = {"marker": MARKER_CYCLE[place % len(MARKER_CYCLE)]}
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


def read_dataset(options: Options, table: Table, inherited: Collection[str] = ()) -> Dataset:
    read = KeyedColumns(options, table, inherited)
    table, names, headings, aliases = read.table, read.names, read.headings, read.aliases
    provenance = table.labels("provenance") if table.has("provenance") else None
    grid: dict[str, GridCell] = {}
    if PANEL_ROW in names:
        with located(options.place("panel", "row")):
            names["panel"], grid = crossed(names.pop(PANEL_ROW), names.get("panel"))
        aliases["panel"] = {name: name for name in grid}
        headings.setdefault("panel", headings[PANEL_ROW])
    for key in [key for key in names if f"{key} group" in names]:
        names[key] = nested_names(names.pop(f"{key} group"), names[key])
        limits.CATEGORIES.enforce(len(names[key].names), options.place(key, "group"))
        aliases[key] |= {name: name for name in names[key].names}
    whole = Series("", "", read.columns, names, table.origins, table.folder, provenance, times=read.times)
    if len(table) <= MOST_ROWS_KEPT:
        whole = replace(whole, difference_hint=partial(difference_hint, table, headings))
    require_one_metric(table, names, options.place("y"))
    for key, labels in names.items():
        is_grouping = key in ("series", "panel") or isinstance(read.fields[key], Categories)
        if is_grouping and "" in labels.names and len(labels.names) > 1:
            rows = np.flatnonzero(labels.codes == labels.names.index(""))
            _, lines = describe_rows([(whole.origins, rows)])
            message = f"`{headings[key]}` is empty on {lines}, which are drawn without a name"
            warn(message, whole.place(rows[0]), "Fill in the name, or leave those rows out with `where`.")
    series_names = names["series"].names if "series" in names else ("",)
    dataset = Dataset(
        _split(whole), series_names, headings, aliases, times=read.times, grid=grid, decimals=read.decimals
    )
    _warn_of_gaps(options, dataset)
    return dataset


def _split(whole: Series) -> dict[str, tuple[Series, ...]]:
    names = dict(whole.names)
    panel, series = (names.pop(key, Labels.repeat("", len(whole))) for key in ("panel", "series"))
    whole = replace(whole, names=names)
    codes = series.codes
    if len(panel.names) > 1:
        wide_enough = np.min_scalar_type((len(panel.names) + 1) * len(series.names))
        codes = panel.codes.astype(wide_enough) * len(series.names) + codes
    panels: dict[str, list[Series]] = {}
    for code, rows in split(codes):
        panel_name, name = panel.names[code // len(series.names)], series.names[code % len(series.names)]
        panels.setdefault(panel_name, []).append(replace(whole.take(rows), name=name, panel=panel_name))
    return {name: tuple(members) for name, members in panels.items()}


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
