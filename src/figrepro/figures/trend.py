"""Points and a fitted line for each series."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from figrepro.base.columns import Labels, without_noise
from figrepro.base.errors import error, located, warn
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.registry import Kind
from figrepro.compose.series import Series
from figrepro.scene import Entry, Numbers
from figrepro.scene.marks import Band, Line, Points, Style
from figrepro.scene.text import fill, join
from figrepro.spec.channels import Channel, Column
from figrepro.spec.fields import Model, Text
from figrepro.spec.options import SeriesOptions
from figrepro.stats.fits import Fit, FitModel, straightened

_SAMPLES = 65
_CROWD = 2000


class FitOptions(Model):
    shorthand = "model"
    model: FitModel = "linear"
    band: bool = Field(default=False, description="Draw the line's 95% confidence band")
    label: Text | None = Field(
        default=None,
        description="Legend text, with {series}, {slope}, {intercept}, {coefficient}, {r2} and {n}",
    )


class TrendOptions(SeriesOptions):
    x: Channel
    y: Channel
    fit: FitOptions | None = None
    slope: Column | None = Field(
        default=None, description="A column of stated slopes, to draw instead of fitting"
    )


def draw(options: TrendOptions, data: Dataset) -> Sheet:
    wishes = options.fit or FitOptions()
    if options.slope and wishes.band:
        raise error(
            "a stated slope has no confidence band", options.place("fit"), "Remove `band` or `slope`."
        )
    if options.x.scale != "linear" and "model" not in wishes.model_fields_set and not options.slope:
        hint = (
            "Add `fit: log` or `fit: power` for a line that is straight there, or `fit: linear` to keep it."
        )
        warn("a linear fit is a curve on a log axis", options.place("x"), hint)
    panels = []
    for name, members in data.panels.items():
        panel = Drawing(name, axis(options.x, data.headings["x"]), axis(options.y, data.headings["y"]))
        for rows in members:
            series = rows.complete("x", "y").sorted_by("x", "y")
            if not len(series):
                continue
            crowded = {"marker_size": 1.5} if len(series) > _CROWD else {}
            style = data.style(series.name, opacity=0.7, dash="dashed", **crowded)
            points = replace(style, dash="none")
            panel.marks.append(Points(series.name, points, series["x"], series["y"]))
            panel.numbers.append(series.numbers("x", "y"))
            panel.add_entry(series.name, points)
            if _can_be_fitted(series, wishes.model):
                line = replace(style, marker="none", opacity=round(style.opacity * 5 / 7, 3))
                # A pale line would be lost in a cloud of its own colour.
                line = replace(line, color="#000000", opacity=1, layer=style.layer + 1) if crowded else line
                with located(options.place("fit", "label")):
                    _draw_fit(panel, series, wishes, line)
        panels.append(panel)
    return Sheet(panels)


def _can_be_fitted(series: Series, model: FitModel) -> bool:
    for key in {"linear": "", "log": "x", "power": "xy"}[model]:
        if (unloggable := series[key] <= 0).any():
            place, hint = series.place(int(unloggable.argmax())), "Leave the row out with `where`."
            raise error(f"a {model} fit needs {key} above zero", place, hint)
    if straightened(model, series["x"], series["y"])[0].var() > 0 and series["x"][0] < series["x"][-1]:
        return True
    warn(f"{series} has too little to fit, so it has no line", series.place(), "A fit needs two different x.")
    return False


def _stated_slope(series: Series) -> tuple[float, int]:
    """The slope, and the row that states it."""
    rows = np.flatnonzero(~np.isnan(series["slope"]))
    if not len(rows):
        raise error(f"{series} has no stated slope", series.place(), "Give one, or remove `slope` to fit it.")
    slopes = series["slope"][rows]
    if (differs := slopes != slopes[0]).any():
        hint = f"Line {series.place(rows[0]).line} states another. Give each series one slope."
        raise error(f"{series} has two stated slopes", series.place(rows[differs.argmax()]), hint)
    return float(slopes[0]), int(rows[0])


def _draw_fit(panel: Drawing, series: Series, wishes: FitOptions, style: Style) -> None:
    stated, row = _stated_slope(series) if "slope" in series.columns else (None, 0)
    fit = Fit.of(wishes.model, series["x"], series["y"], stated)
    results = {"slope": fit.slope, "intercept": fit.intercept, "r2": fit.r2, "n": fit.n}
    if fit.model == "power":
        results["coefficient"] = float(fit.at(np.ones(1))[0])
    results = dict(zip(results, without_noise(np.array(list(results.values()))).tolist(), strict=True))
    summary = Numbers.summary(series.name, "fit", results)
    if stated is not None:
        origins, provenance = series.origins.take(slice(row, row + 1)), Labels.repeat("stated", 1)
        summary = replace(
            summary, derived=summary.derived - {"slope"}, origins=origins, provenance=provenance
        )
    panel.numbers.append(summary)

    first, last = series["x"][0], series["x"][-1]
    spaced = np.geomspace if first > 0 and panel.x.scale != "linear" else np.linspace
    x = np.clip(without_noise(spaced(first, last, _SAMPLES)), first, last)
    panel.marks.append(Line(series.name, style, x, fit.at(x)))
    if wishes.band and fit.n > 2:
        low, high = map(without_noise, fit.interval(x))
        panel.marks.append(Band(series.name, replace(style, opacity=0.15), x, low, high))
        at = Labels.of(f"{value:.12g}" for value in x)
        band = {"low": low, "high": high}
        panel.numbers.append(Numbers(series.name, band, at, frozenset(band), part="confidence band"))
    elif wishes.band:
        warn(f"{series} has no confidence band", series.place(), "A band needs three points.")
    if template := _template(wishes, bool(series.name), stated is not None):
        label = fill(template, {"series": series.name, **results})
        panel.entries.append(Entry(series.name, label, style, template=template))


def _template(wishes: FitOptions, is_named: bool, is_stated: bool) -> str:
    if wishes.label is None:
        term = "exponent: {slope:.3g}" if wishes.model == "power" else "slope: {slope:.3g}"
        if wishes.model == "linear":
            term = "slope: {slope:.2e}"
        return f"{'{series} trend' if is_named else 'Trend'} ({'stated ' * is_stated}{term})"
    if wishes.label and is_stated and "stated" not in wishes.label.lower():
        return join(wishes.label, " (stated)")
    return wishes.label


KIND = Kind(TrendOptions, draw)
