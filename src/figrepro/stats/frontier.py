"""The Pareto frontier."""

import numpy as np

from figrepro.base.columns import Flags, Floats


def on_frontier(x: Floats, y: Floats) -> Flags:
    """Which points no other beats, where more is better on both axes. Ties do not beat each other."""
    order = np.lexsort((-y, -x))
    x, y = x[order], y[order]
    best_before = np.concatenate([[-np.inf], np.fmax.accumulate(y)[:-1]])
    is_repeat = np.concatenate([[False], (x[1:] == x[:-1]) & (y[1:] == y[:-1])])
    first_of_its_kind = np.maximum.accumulate(np.where(is_repeat, 0, np.arange(len(x))))
    unbeaten = np.empty(len(x), dtype=bool)
    unbeaten[order] = ((y > best_before) & ~np.isnan(x))[first_of_its_kind]
    return unbeaten
