"""Student's t distribution."""

import numpy as np

from figrepro.base.columns import Floats, Integers


def t_quantile(freedom: Integers) -> Floats:
    """Student's t for a two-sided 95% interval."""
    from scipy.special import stdtr, stdtrit

    distinct, where = np.unique(freedom, return_inverse=True)
    t = stdtrit(distinct, 0.975)
    # Older SciPy gives about ten digits, and its upgrade must be no change: a secant step adds the rest.
    step, reached = 1e-6 * t, stdtr(distinct, t)
    t += (0.975 - reached) * step / (stdtr(distinct, t + step) - reached)
    return np.asarray(t[where], dtype=float)
