"""Writing extracted panels as a spec and its CSV."""

import io
from collections import Counter, defaultdict
from itertools import pairwise
from textwrap import shorten
from typing import Any, NamedTuple

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap

from figrepro.extract.model.axis import PRINTED
from figrepro.extract.model.figure import Datum, ReadFigure, ReadPanel, ReadSeries
from figrepro.extract.model.geometry import X, Y
from figrepro.extract.output.report import describe_panel
from figrepro.extract.output.styling import (
    Settings,
    axis_settings,
    legend_position,
    page_settings,
    plain,
    rule_settings,
    style,
)
from figrepro.tables.write import write_csv

_SPREADS = {"error": ("errorbars", "low", "high"), "band": ("band", "band_low", "band_high")}


class Chart(NamedTuple):
    """The panels of a figure that one kind of spec can draw."""

    figure: ReadFigure
    panels: list[ReadPanel]


def kind_of(chart: Chart) -> str:
    everything = [series for panel in chart.panels for series in panel.series]
    if chart.panels[0].bars:
        return "bars"
    if all(map(_is_regression, chart.panels)) and len({_fit_model(panel) for panel in chart.panels}) == 1:
        return "trend"
    # Only `curves` draws bands, but it sorts by x and wants each x once.
    banded = any(row.band for series in everything for row in series.rows)
    return "curves" if all(_is_function(s) and (s.look.line or banded) for s in everything) else "scatter"


def _is_regression(panel: ReadPanel) -> bool:
    measured = [series for series in panel.series if not series.fitted]
    lines = [series.regression_of or "" for series in panel.series if series.fitted]
    bare = all(not series.look.line and not any(row.error for row in series.rows) for series in measured)
    return bare and sorted(lines) == sorted(series.name for series in measured) and bool(_fit_model(panel))


def _fit_model(panel: ReadPanel) -> str | None:
    log_x, log_y = (bool(axis.scale and axis.scale.log) for axis in panel.axes)
    if not all(axis.scale for axis in panel.axes) or (log_y and not log_x):
        return None
    return "power" if log_y else "log" if log_x else "linear"


def _is_function(series: ReadSeries) -> bool:
    if isinstance(series.rows[0].x, str):
        return False
    steps = {(float(b.x) > float(a.x)) - (float(b.x) < float(a.x)) for a, b in pairwise(series.rows)}
    return steps <= {1} or steps == {-1}


def _written(chart: Chart) -> list[tuple[ReadPanel, ReadSeries]]:
    """A `trend` spec refits its lines, so they need no rows."""
    refits = kind_of(chart) == "trend"
    return [
        (panel, series) for panel in chart.panels for series in panel.series if not (refits and series.fitted)
    ]


def _spreads(chart: Chart) -> list[str]:
    rows = [row for _, series in _written(chart) for row in series.rows]
    return [part for part in _SPREADS if any(getattr(row, part) for row in rows)]


def csv_text(figure: ReadFigure) -> str:
    chart = Chart(figure, figure.panels)
    spreads = _spreads(chart)

    def cells(panel: ReadPanel, series: ReadSeries, row: Datum) -> list[Any]:
        ends = [end for part in spreads for end in getattr(row, part) or (None, None)]
        provenance = "fitted" if series.fitted else row.provenance or figure.provenance
        return [panel.name, series.name, *map(_cell, (row.x, row.y)), provenance, *map(_cell, ends)]

    header = [
        "panel",
        "series",
        "x",
        "y",
        "provenance",
        *(name for part in spreads for name in _SPREADS[part][1:]),
    ]
    return write_csv(
        header, (cells(panel, series, row) for panel, series in _written(chart) for row in series.rows)
    )


def _cell(value: float | str | None) -> float | str | None:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value


def spec_text(figure: ReadFigure, data: str, paper: str) -> str:
    chart = Chart(figure, figure.panels)
    kind = kind_of(chart)
    source = {"file": plain(paper), "page": figure.page, "figure": figure.number}
    spec: Settings = {"kind": kind, "data": data, "source": {key: at for key, at in source.items() if at}}
    spec |= _channels(chart) | _kind_settings(chart, kind)
    zoom, page = page_settings(chart.figure, chart.panels, [series for _, series in _written(chart)])
    styles: Settings = {}
    for panel, series in _written(chart):
        fit = next((s for s in panel.series if s.regression_of == series.name and kind == "trend"), None)
        look = series.look._replace(line=fit.look.line) if fit else series.look
        styles.setdefault(series.name, style(look, series.trace.marker_size, zoom))
    rules = [rule for panel in chart.panels for rule in rule_settings(panel, zoom, len(chart.panels) > 1)]
    spec |= page | {"styles": styles} | ({"reference_lines": rules} if rules else {})
    # Comments hold names from the PDF, but no line break: text is split at every kind of white space.
    notes = [shorten(figure.caption, 200)] if figure.caption else []
    notes += [line for panel in chart.panels for line in describe_panel(panel)]
    notes += [f"partial: {reason}" for reason in figure.reasons]
    return "".join(f"# {line}\n" for line in notes) + _yaml(spec)


def _channels(chart: Chart) -> Settings:
    first, several = chart.panels[0], len(chart.panels) > 1
    ways = {"y": first.bars.direction} if first.bars else {"x": X, "y": Y}
    spec: Settings = {}
    overrides: dict[str, Settings] = defaultdict(dict)
    if first.bars:
        spec["category"] = {"column": "x", "label": plain(first.labels[1 - first.bars.direction])}
        spec["category"] |= _category_order(first, first.bars.direction)
    for key, way in ways.items():
        each = [axis_settings(panel, way) for panel in chart.panels]
        common = {
            name: value for name, value in each[0].items() if all(other.get(name) == value for other in each)
        }
        spec[key] = {"column": key} | common
        for panel, settings in zip(chart.panels, each, strict=True):
            if own := {name: value for name, value in settings.items() if name not in common}:
                overrides[panel.name][key] = own
    spec["series"] = "series"
    for panel, position in zip(chart.panels, map(legend_position, chart.panels), strict=True):
        if several and position and position != legend_position(first):
            overrides[panel.name]["legend"] = position
    if several:
        rows = Counter(round((panel.host or panel.box).centre[Y] / 10) for panel in chart.panels)
        spec["panel"] = {"column": "panel", "columns": max(rows.values())}
        if not any(panel.title or panel.host for panel in chart.panels):
            spec["panel"]["titles"] = False
    elif first.title:
        spec["title"] = plain(first.title)
    return spec | ({"panels": dict(overrides)} if overrides else {})


def _category_order(panel: ReadPanel, direction: int) -> Settings:
    """As they are read on the page. Rows give that order unless the first series lacks some."""
    rows = [row for series in panel.series for row in series.rows]
    placed = sorted(rows, key=lambda row: row.at[X] if direction == Y else -row.at[Y])
    order = list(dict.fromkeys(str(_cell(row.x)) for row in placed))
    return {} if order == list(dict.fromkeys(str(_cell(row.x)) for row in rows)) else {"order": order}


def _kind_settings(chart: Chart, kind: str) -> Settings:
    first, written = chart.panels[0], [series for _, series in _written(chart)]
    spec: Settings = {}
    if first.bars:
        spec["thickness"] = max(round(first.bars.thickness, 2), 0.1)
        spec |= {"direction": "horizontal"} if first.bars.direction == X else {}
        spec |= {"stack": True} if first.bars.stacked else {}
        printed = first.checks or first.axes[first.bars.direction].source == PRINTED
        spec |= {"labels": True} if printed else {}
    elif kind == "trend" and _fit_model(first) != "linear":
        spec["fit"] = _fit_model(first)
    elif kind == "scatter":
        if joined := list(dict.fromkeys(series.name for series in written if series.look.line)):
            spec["connect"] = joined
        if any(series.trace.point_label for series in written):
            unlabelled = {series.name: "" for series in written if not series.trace.point_label}
            spec["label"] = {"column": "series", "rename": unlabelled} if unlabelled else "series"
    # A spec draws one spread. The CSV keeps both.
    drawable = [part for part in _spreads(chart) if part == "error" or kind == "curves"]
    for key, low, high in (_SPREADS[part] for part in drawable[:1]):
        spec[key] = {"low": low, "high": high}
    return spec


def _yaml(spec: Settings) -> str:
    def compact(value: Any) -> Any:
        """Keep on one line what holds no further mapping of settings."""
        if isinstance(value, list):
            return [compact(item) for item in value]
        if not isinstance(value, dict):
            return _cell(value)
        mapping = CommentedMap({_cell(key): compact(item) for key, item in value.items()})
        if not any(isinstance(item, dict) for item in value.values()):
            mapping.fa.set_flow_style()
        return mapping

    yaml = YAML()
    yaml.width = 4096
    yaml.default_flow_style = None
    stream = io.StringIO()
    yaml.dump(compact(spec), stream)
    return stream.getvalue()
