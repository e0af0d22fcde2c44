"""A table as a spec sees it: typed, renamed, and split into panels and series."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from figrepro.base import limits
from figrepro.base.columns import Floats, Labels, describe_rows, without_noise
from figrepro.base.errors import Place, Problems, error, listing, located, suggest, warn
from figrepro.compose import wide
from figrepro.compose.facets import PANEL_ROW, GridCell, crossed
from figrepro.compose.fitted_rows import CHOSEN
from figrepro.compose.grouping import in_numeric_order, nested_names, regroup, split
from figrepro.compose.series import Series
from figrepro.compose.typed_cells import refuse_second_percent, spread_column, typed_notation, typed_spreads
from figrepro.compose.unused_columns import MOST_ROWS_KEPT, difference_hint, require_one_metric
from figrepro.scene.colors import MARKER_CYCLE
from figrepro.scene.marks import Style
from figrepro.spec.channels import Categories, Channel, Column, Group, Spread
from figrepro.spec.data import matching_rows
from figrepro.spec.fitting import Fitting
from figrepro.spec.options import Options
from figrepro.tables.table import Table

_TIMESTAMPS = (1e8, 1e10)  # From 1973 to 2286, which rules out years and milliseconds.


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
        turn = {"marker": MARKER_CYCLE[self.turns[series] % len(MARKER_CYCLE)]}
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
    for option in (*dict(options).values(), *_inner_groups(dict(options)).values()):
        if isinstance(option, Channel):
            wanted.update(option.column)
        elif isinstance(option, Column | Group) and option.column:
            wanted.add(option.column)
        elif isinstance(option, Spread):
            wanted.update(filter(None, (option.low, option.high, option.error)))
        elif isinstance(option, Fitting):
            wanted.update(option.where)
    return wanted


def read_dataset(options: Options, table: Table, inherited: Collection[str] = ()) -> Dataset:
    """Read the column of every `Channel`, `Column`, `Spread` and `Group` field of the options.

    An `inherited` group may rename and order names that only another layer has.
    """
    problems = Problems()
    table, fields = wide.lengthened(options, table)
    fields |= _inner_groups(fields)
    decimals: dict[str, int] = {}
    times: dict[str, str] = {}
    columns: dict[str, Floats] = {}
    names: dict[str, Labels] = {}
    headings: dict[str, str] = {}
    aliases: dict[str, dict[str, str]] = {}
    for key, option in fields.items():
        written = ["panel", "row"] if key == PANEL_ROW else key.split()
        with problems.gather(options.place(*written, "column")):
            if isinstance(option, Channel) and _holds_times(option, table):
                headings[key] = "" if option.column[0] == wide.VALUES else table.resolve(option.column[0])
                columns[key], times[key] = _times(option, table)
            elif isinstance(option, Channel | Column):
                heading = table.resolve(option.column if isinstance(option, Column) else option.column[0])
                headings[key] = "" if heading == wide.VALUES else heading
                columns[key] = _scaled(table.numbers(heading), option.percent)
                refuse_second_percent(option, table, heading)
                if hasattr(options, "labels") and (typed := table.decimals(heading)):
                    decimals[key] = max(typed - 2 * option.percent, 0)
                if getattr(options, "prints_cells", False):
                    columns |= typed_notation(option, table, heading)
                if (spreads := typed_spreads(options, key, table, heading)) is not None:
                    part = "x_error" if key == "x" else "error"
                    headings[part] = f"{headings[key]} ±".lstrip()
                    columns[part] = _scaled(spreads, option.percent)
                if option.percent and np.fmax.reduce(np.abs(columns[key])) > 1000:
                    message = f"`percent` makes values above 1000% of `{headings[key] or key}`"
                    warn(message, options.place(key, "percent"), "Remove it if they are percentages already.")
            elif isinstance(option, Fitting) and option.where:
                columns[CHOSEN] = matching_rows(table, option.where, partial(options.place, key, "where"))
            elif isinstance(option, Spread):
                along, prefix = ("x", "x_") if key == "x_errorbars" else ("y", "")
                percent = getattr(fields.get(along) or fields.get("value"), "percent", False)
                for name, heading in option.model_dump(exclude={"of"}, exclude_none=True).items():
                    part = prefix + name
                    headings[part] = table.resolve(heading)
                    numbers = (
                        spread_column(table, heading) if part.endswith("error") else table.numbers(heading)
                    )
                    columns[part] = _scaled(numbers, percent)
            elif isinstance(option, Group) and option.column is not None:
                is_wide = option.column == wide.NAMES
                headings[key] = "" if is_wide else table.resolve(option.column)
                labels = table.labels(option.column)
                labels = labels if is_wide else in_numeric_order(labels)
                names[key], aliases[key] = regroup(
                    labels,
                    option,
                    partial(options.place, *written),
                    Problems() if written[0] in inherited else problems,
                )
                limit = {"series": limits.SERIES, "panel": limits.PANELS}.get(key, limits.CATEGORIES)
                limit.enforce(len(names[key].names))
            elif isinstance(option, Group) and (key != "panel" or option.rename or option.order):
                raise error(
                    f"`{key}` needs a column",
                    hint=f"Write `{key}: COLUMN`. {suggest('', table.columns, 'columns')}",
                )
    problems.raise_any()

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
    whole = Series("", "", columns, names, table.origins, table.folder, provenance, times=times)
    if len(table) <= MOST_ROWS_KEPT:
        whole = replace(whole, difference_hint=partial(difference_hint, table, headings))
    require_one_metric(table, names, options.place("y"))
    for key, labels in names.items():
        is_grouping = key in ("series", "panel") or isinstance(fields[key], Categories)
        if is_grouping and "" in labels.names and len(labels.names) > 1:
            rows = np.flatnonzero(labels.codes == labels.names.index(""))
            _, lines = describe_rows([(whole.origins, rows)])
            message = f"`{headings[key]}` is empty on {lines}, which are drawn without a name"
            warn(message, whole.place(rows[0]), "Fill in the name, or leave those rows out with `where`.")
    series_names = names["series"].names if "series" in names else ("",)
    dataset = Dataset(
        _split(whole), series_names, headings, aliases, times=times, grid=grid, decimals=decimals
    )
    _warn_of_gaps(options, dataset)
    return dataset


def _inner_groups(fields: Mapping[str, object]) -> dict[str, Group]:
    """The groups that are written within another key."""
    groups = {
        f"{key} group": option.group for key, option in fields.items() if isinstance(option, Categories)
    }
    groups[PANEL_ROW] = getattr(fields["panel"], "row", None)
    return {key: group for key, group in groups.items() if group}


def _holds_times(channel: Channel, table: Table) -> bool:
    return channel.scale == "time" or table.is_times(channel.column[0])


def _times(channel: Channel, table: Table) -> tuple[Floats, str]:
    column = channel.column[0]
    if channel.percent or (
        channel.scale != "time" and "scale" in channel.model_fields_set and channel.scale != "linear"
    ):
        raise error(f"`{column}` holds dates", hint="Remove `scale` and `percent`.")
    if table.is_times(column) or not table.is_numeric(column):
        return table.times(column)
    seconds = table.numbers(column)
    if ((seconds < _TIMESTAMPS[0]) | (seconds > _TIMESTAMPS[1])).any():
        hint = "Numbers on a time axis are seconds since 1970. For years or durations, remove `scale`."
        raise error(f"`{column}` holds neither dates nor timestamps", hint=hint)
    return seconds, "UTC"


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
        codes = (
            panel.codes.astype(np.min_scalar_type(len(panel.names) * len(series.names) + 256))
            * len(series.names)
            + codes
        )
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
