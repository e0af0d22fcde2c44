"""Moving averages."""

import numpy as np

from figrepro.base.columns import Floats, without_noise


def smoothed(values: Floats, *, weight: float | None = None, window: int | None = None) -> Floats:
    """The centred mean of a `window`, or else the exponential mean with that `weight` on the past.

    A gap is skipped over, and stays a gap.
    """
    import pandas as pd

    present = ~np.isnan(values)
    column = pd.Series(values[present])
    result = np.full(len(values), np.nan)
    if window:
        result[present] = column.rolling(window, center=True, min_periods=1).mean()
    else:
        result[present] = column.ewm(alpha=1 - (weight or 0)).mean()
    return without_noise(result)
