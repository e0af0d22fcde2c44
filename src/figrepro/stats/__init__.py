"""Statistics, as pure functions of arrays. Kinds reach the names below as `kit.stats`."""

from figrepro.base.columns import difference, without_noise
from figrepro.stats.distributions import density, round_edges
from figrepro.stats.frontier import on_frontier
from figrepro.stats.smoothing import smoothed
from figrepro.stats.stacking import Stack

__all__ = ["Stack", "density", "difference", "on_frontier", "round_edges", "smoothed", "without_noise"]
