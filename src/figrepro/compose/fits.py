"""From a series and a spec's `fit` to a curve, its numbers and its legend entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from figrepro.base.columns import Floats, Labels, without_noise
from figrepro.base.errors import Place, error, located, warn
from figrepro.compose.drawing import Drawing
from figrepro.compose.fitted_rows import fitted_rows, pooled, with_fitted_flags
from figrepro.compose.series import Series
from figrepro.scene import Numbers
from figrepro.scene.marks import Band, Extension, Line, Style
from figrepro.scene.text import exact, fill, join
from figrepro.spec.fitting import Fitting
from figrepro.spec.options import Options
from figrepro.stats.fits import Fit, Method
from figrepro.stats.fits.solving import NoFitError

_SAMPLES = 65
_DAY = 86_400
_BAND_OPACITY = 0.15
# These two are in spans of the fitted x.
_OPEN_REACH = 0.3  # How far `extend: true` goes where no limit says.
_RUN_ON = np.geomspace(0.01, 100, _SAMPLES)  # Further points, for a panel that other layers make wider.
_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")


@dataclass(frozen=True)
class Fitter:
    """Adds the fits of one panel."""

    panel: Drawing
    fitting: Fitting
    options: Options

    def flagged(self, members: Sequence[Series]) -> list[Series]:
        """The series, whose rows are in the order of x, with `fitted` where only some rows are."""
        return with_fitted_flags(members, self.fitting)

    def add(self, members: Sequence[Series], style: Style, *, lists_rows: bool = False) -> None:
        """Fit those flagged series as one. `lists_rows` is for rows that no other mark puts in `values`."""
        whole = pooled(members).sorted_by("x", "y") if self.fitting.pooled else members[0]
        series = fitted_rows(whole)
        if not self._has_enough(series, whole):
            return
        stated = _stated_slope(series) if "slope" in series.columns else None
        fit = self._fit(series, None if stated is None else float(stated["slope"][0]))
        if self.fitting.style:
            given = self.fitting.style.model_dump(exclude_none=True)
            style = replace(style, **given, stated=style.stated | set(given))
        results = fit.results()
        summary = Numbers.summary(series.name, "fit", results)
        if stated is not None:
            derived, provenance = summary.derived - {"slope"}, Labels.repeat("stated", 1)
            summary = replace(summary, derived=derived, origins=stated.origins, provenance=provenance)
        self.panel.numbers.append(summary)
        if lists_rows:
            rows = replace(series, columns={"x": series["x"], "fitted_y": series["y"]})
            self.panel.numbers.append(rows.numbers("x", "fitted_y", part="fitted rows"))
        self._add_curve(series, fit, style)
        self._add_predictions(series, fit)
        self._add_entry(series, results, style, is_stated=stated is not None)

    @property
    def _method(self) -> Method:
        fitting = self.fitting
        degree = fitting.degree or (2 if fitting.model == "polynomial" else 1)
        return Method(fitting.model, degree, fitting.floor, fitting.robust, _DAY if self._is_dated else 1)

    @property
    def _is_dated(self) -> bool:
        return self.panel.x.scale == "time"

    def _place(self, *keys: str) -> Place:
        return self.options.place("fit", *keys)

    def _has_enough(self, series: Series, whole: Series) -> bool:
        method = self._method
        if self._is_dated and "x" in method.logarithmic:
            raise error("a date has no logarithm", self._place(), "For steady growth, use `exponential`.")
        for key in method.logarithmic:
            if (unloggable := series[key] <= 0).any():
                place, hint = series.place(int(unloggable.argmax())), "Leave the row out with `where`."
                raise error(f"a {method.model} fit needs {key} above zero", place, hint)
        along = method.straightened("x", series["x"])
        if np.count_nonzero(np.diff(along)) + 1 >= method.unknowns and along.var() > 0:
            return True
        hint = f"A fit needs {_WORDS[method.unknowns - 2]} different x."
        if self.fitting.of == "last" and "runs" not in whole.names and not self.fitting.pooled:
            hint += " Name the column of runs in `runs`, or add `pooled: true` if each series is one."
        warn(f"{series} has too little to fit, so it has no line", whole.place(), hint)
        return False

    def _fit(self, series: Series, stated_slope: float | None) -> Fit:
        try:
            fit = self._method.fit(series["x"], series["y"], stated_slope)
        except NoFitError as cause:
            hint = "Choose a simpler model, or other rows with `where`."
            if self.fitting.floor:
                hint = "The points must level off towards a floor. Remove `floor`, or choose other rows."
            raise error(f"the fit of {series} {cause}", self._place(), hint) from None
        if fit.shape.coefficients.get("floor", 0) < 0:
            hint = "The points do not level off above zero, so `floor` may not suit them."
            warn(f"the fitted floor of {series} is below zero", self._place("floor"), hint)
        return fit

    def _add_curve(self, series: Series, fit: Fit, style: Style) -> None:
        first, last = float(series["x"][0]), float(series["x"][-1])
        start, end = self._reach(first, last)
        x = self._samples(first, last)
        self.panel.marks.append(Line(series.name, style, x, self._on_axis(fit.at(x))))
        # What the data cannot vouch for looks different.
        beyond = replace(style, dash={"solid": "dashed", "dotted": "dashdot"}.get(style.dash, "dotted"))
        for edge, target, sign in ((first, start, -1), (last, end, 1)):
            x = self._samples(edge, target) if target != edge else np.array([edge])
            in_view = len(x)
            if self.fitting.extend is True:
                x = np.concatenate([x, self._stepped(target, first, last, sign * _RUN_ON)])
            if len(x) > 1:
                self.panel.marks.append(
                    Extension(series.name, beyond, x, self._on_axis(fit.at(x)), False, in_view)
                )
        if self.fitting.band and fit.n > fit.method.unknowns:
            x = self._samples(start, end)
            low, high = map(without_noise, fit.interval(x))
            shade = replace(style, opacity=_BAND_OPACITY, role="")
            self.panel.marks.append(Band(series.name, shade, x, low, high))
            at, band = Labels.of(f"{value:.12g}" for value in x), {"low": low, "high": high}
            self.panel.numbers.append(Numbers(series.name, band, at, frozenset(band), part="confidence band"))
        elif self.fitting.band:
            hint = f"A band needs {_WORDS[fit.method.unknowns - 1]} points."
            warn(f"{series} has no confidence band", series.place(), hint)

    def _reach(self, first: float, last: float) -> tuple[float, float]:
        """The least and greatest x at which the curve must be in view."""
        targets = list(self._positions("extend"))
        if self.fitting.extend is True:
            targets = [limit for limit in self.panel.x.limits if limit is not None]
            targets = [limit for limit in targets if limit > 0 or not self._needs_positive_x]
            if self.panel.x.limits[1] is None:
                targets += self._stepped(last, first, last, np.array([_OPEN_REACH])).tolist()
        return min([first, *targets]), max([last, *targets])

    @property
    def _needs_positive_x(self) -> bool:
        return "x" in self._method.logarithmic or self._is_log("x")

    def _is_log(self, key: str) -> bool:
        return (self.panel.x if key == "x" else self.panel.y).scale in ("log", "log2")

    def _positions(self, key: str) -> tuple[float, ...]:
        """The x that the spec lists under `extend` or `predict`."""
        listed = getattr(self.fitting, key)
        positions: tuple[float, ...] = () if isinstance(listed, bool) else listed
        if self._needs_positive_x and min(positions, default=1) <= 0:
            message = f"the curve has no place at x = {exact(min(positions))}"
            raise error(message, self._place(key), "Its x is logarithmic, so give one above zero.")
        return positions

    def _samples(self, start: float, end: float) -> Floats:
        spaced = np.geomspace if min(start, end) > 0 and self._is_log("x") else np.linspace
        return np.clip(without_noise(spaced(start, end, _SAMPLES)), min(start, end), max(start, end))

    def _stepped(self, start: float, first: float, last: float, spans: Floats) -> Floats:
        """The x that lie so many spans of the data from `start`, as the axis measures them."""
        if self._is_log("x") and first > 0:
            return without_noise(10 ** np.clip(np.log10(start) + spans * np.log10(last / first), -100, 100))
        x = without_noise(start + spans * (last - first))
        return x[x > 0] if self._needs_positive_x else x

    def _on_axis(self, y: Floats) -> Floats:
        return np.where(y > 0, y, np.nan) if self._is_log("y") and (y <= 0).any() else y

    def _add_predictions(self, series: Series, fit: Fit) -> None:
        x = np.unique([*self._positions("predict"), *self._positions("extend")])
        if not len(x):
            return
        columns = {"predicted": fit.at(x)}
        if fit.n > fit.method.unknowns and "slope" not in series.columns:
            columns["predicted_low"], columns["predicted_high"] = fit.interval(x)
        if not np.isfinite(columns["predicted"]).all():
            message = (
                f"the fit of {series} has no value at x = {exact(x[~np.isfinite(columns['predicted'])][0])}"
            )
            raise error(message, self._place(), "Stay nearer to the data.")
        columns = {name: without_noise(values) for name, values in columns.items()}
        at = Labels.of(map(exact, x))
        self.panel.numbers.append(Numbers(series.name, columns, at, frozenset(columns), part="predictions"))

    def _add_entry(self, series: Series, results: Mapping[str, float], style: Style, is_stated: bool) -> None:
        template = self.fitting.label
        if template is None:
            term = f"{'stated ' * is_stated}{self._default_term()}"
            template = f"{'{series} trend' if series.name else 'Trend'} ({term})"
        elif template and is_stated and "stated" not in template.lower():
            template = join(template, " (stated)")
        with located(self._place("label")):
            label = fill(template, {"series": series.name, **results})
        self.panel.add_entry(series.name, style, label=label, template=template)

    def _default_term(self) -> str:
        method = self._method
        if method.degree > 1:
            return f"degree {method.degree}"
        if method.model == "power":
            return "exponent: {slope:.3g}" + ", floor: {floor:.3g}" * method.has_floor
        if method.model == "exponential":
            return "doubling: {doubling:.3g}" + " days" * self._is_dated
        return (
            "slope: {slope:.3g}"
            if method.model == "log"
            else "slope: {slope:.2e}" + " a day" * self._is_dated
        )


def _stated_slope(series: Series) -> Series:
    """The row that states the series' slope."""
    rows = series.complete("slope")
    if not len(rows):
        raise error(f"{series} has no stated slope", series.place(), "Give one, or remove `slope` to fit it.")
    if (differs := rows["slope"] != rows["slope"][0]).any():
        hint = f"Line {rows.place().line} states another. Give each series one slope."
        raise error(f"{series} has two stated slopes", rows.place(int(differs.argmax())), hint)
    return rows.take(slice(1))
