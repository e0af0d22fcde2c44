"""How values are distributed. None of them may be missing."""

import math

import numpy as np

from figrepro.base.columns import Floats, without_noise
from figrepro.base.zones import zone_named

_WHISKER_REACH = 1.5  # Tukey's, in interquartile ranges.
_DENSITY_POINTS = 200
_DENSITY_BINS = 4096  # More values than this are pooled first, far more finely than the curve is drawn.
_MOST_DEFAULT_BINS = 60
# pandas' names for periods, with the seconds in each.
_PERIODS = {
    "s": 1,
    "min": 60,
    "h": 3600,
    "D": 86_400,
    "W": 604_800,
    "M": 2_629_800,
    "Q": 7_889_400,
    "Y": 31_557_600,
}


def quartiles(values: Floats) -> dict[str, float]:
    """Linear quantiles `q1` to `q3`, the ends `low` and `high` of Tukey's whiskers, and `n`."""
    q1, q2, q3 = np.quantile(values, (0.25, 0.5, 0.75)).tolist()
    reach = _WHISKER_REACH * (q3 - q1)
    # Rounded, so that float noise cannot make an outlier of a value that lies exactly on a fence.
    q1, q2, q3, least, most = without_noise(
        np.array([q1, q2, q3, q1 - reach, q3 + reach]), np.full(5, max(abs(q1), abs(q3))), digits=14
    ).tolist()
    low = float(values.min(where=values >= least, initial=q1))
    high = float(values.max(where=values <= most, initial=q3))
    return {"q1": q1, "q2": q2, "q3": q3, "low": low, "high": high, "n": len(values)}


def density(values: Floats, bandwidth: float = 1) -> tuple[Floats, Floats]:
    """Places from the least value to the greatest, which must differ, and a Gaussian estimate at each.

    `bandwidth` multiplies that of Scott's rule.
    """
    from scipy.stats import gaussian_kde

    low, span = values.min(), np.ptp(values)
    shares, weights = (values - low) / span, None
    width = bandwidth * len(values) ** -0.2 * shares.std(ddof=1)
    if len(values) > _DENSITY_BINS:
        bins = (shares * _DENSITY_BINS).astype(np.intp)
        counts = np.bincount(bins)
        weights = counts[counts > 0]
        shares = np.bincount(bins, shares)[counts > 0] / weights
    spread = math.sqrt(np.cov(shares, aweights=weights))  # What SciPy multiplies its factor by.
    # Half of the places follow the quantiles, or one far outlier would leave few for all the rest.
    even = np.linspace(0, 1, _DENSITY_POINTS // 2)
    places = np.unique(np.concatenate([even, np.quantile((values - low) / span, even)]).round(9))
    return low + span * places, gaussian_kde(shares, width / spread, weights)(places) / span


def round_edges(values: Floats) -> Floats:
    """Edges of about as many equal bins as NumPy would choose, at round numbers.

    Whole numbers are never split unevenly between bins, which would make a comb of a smooth distribution.
    """
    low, high = float(values.min()), float(values.max())
    q1, q3 = np.quantile(values, (0.25, 0.75))
    sturges = math.log2(len(values)) + 1
    freedman_diaconis = (high - low) * len(values) ** (1 / 3) / (2 * (q3 - q1)) if q3 > q1 else 0
    wanted = (high - low) / min(max(sturges, freedman_diaconis, 10), _MOST_DEFAULT_BINS) or abs(low) / 10 or 1
    widths = 10.0 ** math.floor(math.log10(wanted)) * np.array([1, 2, 5, 10])
    width = float(widths[np.abs(np.log(widths / wanted)).argmin()])
    if width <= 1 and high - low <= 2 * _MOST_DEFAULT_BINS and (values == values.round()).all():
        return np.arange(low - 0.5, high + 1)
    first, last = without_noise(np.array([low, high]) / width).tolist()
    edges = without_noise(np.arange(math.floor(first), math.floor(last) + 2) * width, digits=15)
    edges[0] = min(edges[0], low)
    return edges


def calendar_edges(seconds: Floats, zone: str) -> Floats:
    """The edges of the hours, days, weeks, months or the like that hold those moments."""
    import pandas as pd

    span, local = np.ptp(seconds), zone_named(zone)
    unit = next((unit for unit, length in _PERIODS.items() if span <= _MOST_DEFAULT_BINS * length), "Y")
    if _PERIODS[unit] < _PERIODS["D"]:  # Clocks change, but hours stay equally long.
        first, last = seconds.min() // _PERIODS[unit], seconds.max() // _PERIODS[unit]
        return np.arange(first, last + 2, dtype=float) * _PERIODS[unit]
    ends = pd.to_datetime(np.floor([seconds.min(), seconds.max()]).astype(np.int64), unit="s", utc=True)
    periods = ends.tz_convert(local).tz_localize(None).to_period(unit)
    starts = pd.period_range(periods[0], periods[1] + 1).start_time
    return np.array([start.to_pydatetime().replace(tzinfo=local).timestamp() for start in starts])
