"""A line for each series, with aggregation over runs, smoothing and horizontal references."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from figrepro import kit

_DENSE = 25  # Points in a curve, past which a marker on each would clutter it.
_REFERENCE_DASHES = ("dashed", "dashdot", "dotted")


class Smoothing(kit.Model):
    shorthand = "weight"
    weight: float | None = Field(default=None, ge=0, lt=1, description="An exponential moving average")
    window: int | None = Field(
        default=None, ge=1, le=10**9, description="A centred moving average of so many points"
    )


class CurvesOptions(kit.SeriesOptions):
    gap_hint = "They never count as zero. If a value is logged only now and then, add `gaps: connect`."

    x: kit.Channel
    y: kit.Channel
    aggregate: kit.Centre | None = Field(default=None, description="How to combine rows with the same x")
    band: kit.Spread | None = None
    errorbars: kit.Spread | None = None
    runs: kit.Group | None = Field(
        default=None, description="The column that tells runs apart, to align their steps"
    )
    smooth: Smoothing | None = None
    gaps: Literal["break", "connect"] = Field(default="break", description="What a missing y does to a line")

    def expects_blanks(self, key: str, values: kit.Floats) -> bool:
        if key == "x":
            return self.is_reference(values)
        return self.gaps == "connect" or super().expects_blanks(key, values)

    def is_reference(self, x: kit.Floats) -> bool:
        return (len(x) == 1 or self.aggregate is not None) and bool(np.isnan(x).all())


def draw(options: CurvesOptions, data: kit.Dataset) -> kit.Sheet:
    _check(options)
    panels = []
    for name, members in data.panels.items():
        panel = kit.Drawing(
            name, kit.axis(options.x, data.headings["x"]), kit.axis(options.y, data.headings["y"])
        )
        span = _x_span(members)
        for series in members:
            if options.is_reference(series["x"]):
                level = replace(series, columns={"x": np.zeros(len(series)), "y": series["y"]})
                _draw_reference(panel, level.one_row_each("x", centre=options.aggregate), data, span)
            else:
                _draw_curve(panel, _curve(series, options), options, data)
        panels.append(panel)
    return kit.Sheet(panels)


def _check(options: CurvesOptions) -> None:
    if options.band and options.errorbars:
        raise kit.error("both `band` and `errorbars` are given", options.place("errorbars"), "Keep one.")
    kit.check_spread(options.band, options.aggregate, options.place("band"))
    kit.check_spread(options.errorbars, options.aggregate, options.place("errorbars"))
    spread = options.band or options.errorbars
    if options.runs and (not options.aggregate or (spread and not spread.of)):
        hint = "Add `aggregate: mean`, with a computed spread such as `band: sd` or none."
        raise kit.error("`runs` aligns runs in order to combine them", options.place("runs"), hint)
    if options.smooth and (options.smooth.weight is None) == (options.smooth.window is None):
        hint = "Write `smooth: 0.9` or `smooth: {window: 20}`."
        raise kit.error("`smooth` needs either a weight or a window", options.place("smooth"), hint)


def _curve(series: kit.Series, options: CurvesOptions) -> kit.Series:
    series = series.complete("x", "y") if options.gaps == "connect" else series.complete("x")
    series = series.aligned() if options.runs else series
    if not len(series):
        return series
    series = series.one_row_each("x", centre=options.aggregate, spread=options.band or options.errorbars)
    if "n" in series.columns and (fewest := series["n"].min(where=series["n"] > 0, initial=np.inf)) < (
        most := series["n"].max()
    ):
        message = f"{series} combines from {fewest:.0f} to {most:.0f} runs, depending on x"
        remedy = "" if options.runs else " If the runs log at different steps, name their column in `runs`."
        kit.warn(message, series.place(int(series["n"].argmin())), f"`figrepro values` gives each n.{remedy}")
    if options.smooth:
        series = series.with_derived(smoothed=kit.stats.smoothed(series["y"], **dict(options.smooth)))
    return series


def _draw_curve(panel: kit.Drawing, series: kit.Series, options: CurvesOptions, data: kit.Dataset) -> None:
    name, x = series.name, series["x"]
    is_dense = len(series) > _DENSE and "marker" not in data.styles[name]
    alone = len(data.series_names) == 1
    style = data.style(name, dash="solid", **({"marker": "none"} if is_dense and alone else {}))
    if style.dash == "none" and style.marker == "none":
        raise kit.error(f"{series} has neither a line nor markers", options.place("styles"), "Give it one.")
    if "low" in series.columns:
        band = style if options.errorbars else replace(style, opacity=0.2 * style.opacity)
        panel.marks.append(
            kit.Band(name, band, x, series["low"], series["high"], whiskers=bool(options.errorbars))
        )
    if "smoothed" in series.columns:
        faint = replace(
            style, marker="none", dash="solid", opacity=0.3, line_width=0.6, layer=style.layer - 1
        )
        panel.marks.append(kit.Line(name, faint, x, series["y"]))
    y = series.columns.get("smoothed", series["y"])
    panel.marks.append(kit.Line(name, style, x, y, sparse_markers=is_dense and style.dash != "none"))
    panel.numbers.append(series.numbers("x", "y", "smoothed", "error", "low", "high", "n"))
    panel.add_entry(name, style)


def _x_span(members: tuple[kit.Series, ...]) -> kit.Floats:
    ends = np.array(
        [reduce(series["x"]) for series in members for reduce in (np.fmin.reduce, np.fmax.reduce)]
    )
    return np.array([np.fmin.reduce(ends), np.fmax.reduce(ends)])


def _draw_reference(panel: kit.Drawing, series: kit.Series, data: kit.Dataset, span: kit.Floats) -> None:
    if np.isnan(level := series["y"][0]):
        return
    dash = _REFERENCE_DASHES[data.series_names.index(series.name) % len(_REFERENCE_DASHES)]
    style = replace(data.style(series.name, dash=dash, layer=1), marker="none")
    if style.dash == "none":
        style = replace(style, dash=dash)
    if span[0] < span[1]:
        panel.marks.append(kit.Line(series.name, style, span, np.array([level, level])))
    else:
        panel.marks.append(kit.Rule(series.name, style, "y", level))
    panel.numbers.append(series.numbers("y", "n", at=kit.Labels.repeat("", 1), part="reference"))
    panel.add_entry(series.name, style)


KIND = kit.Kind(CurvesOptions, draw)
