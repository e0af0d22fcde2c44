"""Statistics, as pure functions of arrays. Kinds reach the names below as `kit.stats`."""

from figrepro.base.columns import difference, without_noise
from figrepro.stats.fits import Fit, FitModel, straightened
from figrepro.stats.frontier import on_frontier
from figrepro.stats.smoothing import smoothed

__all__ = ["Fit", "FitModel", "difference", "on_frontier", "smoothed", "straightened", "without_noise"]
