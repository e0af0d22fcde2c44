"""Least-squares lines, straight in linear or logarithmic coordinates."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from figrepro.base.columns import Floats
from figrepro.stats.student import t_quantile

FitModel = Literal["linear", "log", "power"]


def straightened(model: FitModel, x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The coordinates in which the model is a straight line."""
    return x if model == "linear" else np.log10(x), np.log10(y) if model == "power" else y


@dataclass(frozen=True)
class Fit:
    model: FitModel
    slope: float
    intercept: float
    r2: float
    n: int
    _centre: float
    _x_scatter: float
    _residual_scatter: float

    @classmethod
    def of(cls, model: FitModel, x: Floats, y: Floats, stated_slope: float | None = None) -> "Fit":
        """Fit a line; with `stated_slope`, only its height, which puts it through the points' mean."""
        u, v = straightened(model, x, y)
        du, dv = u - u.mean(), v - v.mean()
        x_scatter, y_scatter = float(np.sum(du * du)), float(np.sum(dv * dv))
        slope = float(np.sum(du * dv)) / x_scatter if stated_slope is None else stated_slope
        residual = float(np.sum((dv - slope * du) ** 2))
        r2 = 1 - residual / y_scatter if np.ptp(v) > 0 and y_scatter else float("nan")
        intercept = float(v.mean() - slope * u.mean())
        return cls(model, slope, intercept, r2, len(u), float(u.mean()), x_scatter, residual)

    def at(self, x: Floats) -> Floats:
        return self._curved(self.intercept + self.slope * self._straight(x))

    def interval(self, x: Floats) -> tuple[Floats, Floats]:
        """The 95% confidence interval of the line, not of single points."""
        u = self._straight(x)
        variance = (
            self._residual_scatter / (self.n - 2) * (1 / self.n + (u - self._centre) ** 2 / self._x_scatter)
        )
        half = t_quantile(np.array([self.n - 2])) * np.sqrt(variance)
        middle = self.intercept + self.slope * u
        return self._curved(middle - half), self._curved(middle + half)

    def _straight(self, x: Floats) -> Floats:
        return x if self.model == "linear" else np.log10(x)

    def _curved(self, v: Floats) -> Floats:
        return 10 ** np.clip(v, -100, 100) if self.model == "power" else v
