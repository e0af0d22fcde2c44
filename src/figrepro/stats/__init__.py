"""Statistics, as pure functions of arrays. Kinds reach the names below as `kit.stats`."""

from figrepro.base.columns import difference, without_noise
from figrepro.stats.frontier import on_frontier
from figrepro.stats.smoothing import smoothed

__all__ = ["difference", "on_frontier", "smoothed", "without_noise"]
