"""Points and a fitted line for each series."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from figrepro import kit

_SAMPLES = 65
_CROWD = 2000


class FitOptions(kit.Model):
    shorthand = "model"
    model: kit.stats.FitModel = "linear"
    band: bool = Field(default=False, description="Draw the line's 95% confidence band")
    label: kit.Text | None = Field(
        default=None,
        description="Legend text, with {series}, {slope}, {intercept}, {coefficient}, {r2} and {n}",
    )


class TrendOptions(kit.SeriesOptions):
    x: kit.Channel
    y: kit.Channel
    fit: FitOptions | None = None
    slope: kit.Column | None = Field(
        default=None, description="A column of stated slopes, to draw instead of fitting"
    )


def draw(options: TrendOptions, data: kit.Dataset) -> kit.Sheet:
    fitting = options.fit or FitOptions()
    if options.slope and fitting.band:
        raise kit.error(
            "a stated slope has no confidence band", options.place("fit"), "Remove `band` or `slope`."
        )
    if options.x.scale != "linear" and "model" not in fitting.model_fields_set and not options.slope:
        hint = (
            "Add `fit: log` or `fit: power` for a line that is straight there, or `fit: linear` to keep it."
        )
        kit.warn("a linear fit is a curve on a log axis", options.place("x"), hint)
    panels = []
    for name, members in data.panels.items():
        panel = kit.Drawing(
            name, kit.axis(options.x, data.headings["x"]), kit.axis(options.y, data.headings["y"])
        )
        for rows in members:
            series = rows.complete("x", "y").sorted_by("x", "y")
            if not len(series):
                continue
            crowded = {"marker_size": 1.5} if len(series) > _CROWD else {}
            style = data.style(series.name, opacity=0.7, dash="dashed", **crowded)
            points = replace(style, dash="none")
            panel.marks.append(kit.Points(series.name, points, series["x"], series["y"]))
            panel.numbers.append(series.numbers("x", "y"))
            panel.add_entry(series.name, points)
            if _can_be_fitted(series, fitting.model):
                line = replace(style, marker="none", opacity=round(style.opacity * 5 / 7, 3))
                # A pale line would be lost in a cloud of its own colour.
                line = replace(line, color="#000000", opacity=1, layer=style.layer + 1) if crowded else line
                with kit.located(options.place("fit", "label")):
                    _draw_fit(panel, series, fitting, line)
        panels.append(panel)
    return kit.Sheet(panels)


def _can_be_fitted(series: kit.Series, model: kit.stats.FitModel) -> bool:
    for key in {"linear": "", "log": "x", "power": "xy"}[model]:
        if (unloggable := series[key] <= 0).any():
            place, hint = series.place(int(unloggable.argmax())), "Leave the row out with `where`."
            raise kit.error(f"a {model} fit needs {key} above zero", place, hint)
    if (
        kit.stats.straightened(model, series["x"], series["y"])[0].var() > 0
        and series["x"][0] < series["x"][-1]
    ):
        return True
    kit.warn(
        f"{series} has too little to fit, so it has no line", series.place(), "A fit needs two different x."
    )
    return False


def _stated_slope(series: kit.Series) -> tuple[float, int]:
    """The slope, and the row that states it."""
    rows = np.flatnonzero(~np.isnan(series["slope"]))
    if not len(rows):
        raise kit.error(
            f"{series} has no stated slope", series.place(), "Give one, or remove `slope` to fit it."
        )
    slopes = series["slope"][rows]
    if (differs := slopes != slopes[0]).any():
        hint = f"Line {series.place(rows[0]).line} states another. Give each series one slope."
        raise kit.error(f"{series} has two stated slopes", series.place(rows[differs.argmax()]), hint)
    return float(slopes[0]), int(rows[0])


def _draw_fit(panel: kit.Drawing, series: kit.Series, fitting: FitOptions, style: kit.Style) -> None:
    stated, row = _stated_slope(series) if "slope" in series.columns else (None, 0)
    fit = kit.stats.Fit.of(fitting.model, series["x"], series["y"], stated)
    results = {"slope": fit.slope, "intercept": fit.intercept, "r2": fit.r2, "n": fit.n}
    if fit.model == "power":
        results["coefficient"] = float(fit.at(np.ones(1))[0])
    results = dict(
        zip(results, kit.stats.without_noise(np.array(list(results.values()))).tolist(), strict=True)
    )
    summary = kit.Numbers.summary(series.name, "fit", results)
    if stated is not None:
        origins, provenance = series.origins.take(slice(row, row + 1)), kit.Labels.repeat("stated", 1)
        summary = replace(
            summary, derived=summary.derived - {"slope"}, origins=origins, provenance=provenance
        )
    panel.numbers.append(summary)

    first, last = series["x"][0], series["x"][-1]
    spaced = np.geomspace if first > 0 and panel.x.scale != "linear" else np.linspace
    x = np.clip(kit.stats.without_noise(spaced(first, last, _SAMPLES)), first, last)
    panel.marks.append(kit.Line(series.name, style, x, fit.at(x)))
    if fitting.band and fit.n > 2:
        low, high = map(kit.stats.without_noise, fit.interval(x))
        panel.marks.append(kit.Band(series.name, replace(style, opacity=0.15), x, low, high))
        at = kit.Labels.of(f"{value:.12g}" for value in x)
        band = {"low": low, "high": high}
        panel.numbers.append(kit.Numbers(series.name, band, at, frozenset(band), part="confidence band"))
    elif fitting.band:
        kit.warn(f"{series} has no confidence band", series.place(), "A band needs three points.")
    if template := _template(fitting, bool(series.name), stated is not None):
        label = kit.fill(template, {"series": series.name, **results})
        panel.add_entry(series.name, style, label=label, template=template)


def _template(fitting: FitOptions, is_named: bool, is_stated: bool) -> str:
    if fitting.label is None:
        term = "exponent: {slope:.3g}" if fitting.model == "power" else "slope: {slope:.3g}"
        if fitting.model == "linear":
            term = "slope: {slope:.2e}"
        return f"{'{series} trend' if is_named else 'Trend'} ({'stated ' * is_stated}{term})"
    if fitting.label and is_stated and "stated" not in fitting.label.lower():
        return kit.join(fitting.label, " (stated)")
    return fitting.label


KIND = kit.Kind(TrendOptions, draw)
