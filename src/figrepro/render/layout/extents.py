"""The range that an axis must show."""

from collections.abc import Iterator, Sequence

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Projection
from figrepro.scene import Axis, Panel
from figrepro.scene.marks import Band, Bars, Cells, Mark, Rule

_MARGIN = 0.05


def projection_for(panels: Sequence[Panel], key: str, axis: Axis) -> Projection:
    """Limits for `axis` that hold everything which `panels` have on their x, y or value axis."""
    marks = [mark for panel in panels for mark in panel.marks]
    if axis.categories:
        pad = 0.5 if any(isinstance(mark, Cells) for mark in marks) else 0.7
        ends = -pad, len(axis.categories) - 1 + pad
        return Projection(*(ends[::-1] if key == "y" else ends), is_log=False)

    is_log = axis.scale != "linear"
    low, high = _range([values for mark in marks for values in _coordinates(mark, key)], is_log)
    padded = Projection(low, high, is_log).invert([-_MARGIN, 1 + _MARGIN]).tolist()
    has_bars = any(isinstance(mark, Bars) and mark.horizontal == (key == "x") for mark in marks)
    if has_bars and is_log:
        padded[0] = min(padded[0], low / 3)  # Or the shortest bar would have no length.
    if key != "value":
        # Bars stand on the axis, with no gap below them.
        low = low if has_bars and low == 0 else padded[0]
        high = high if has_bars and high == 0 else padded[1]
    low, high = min((low, *(axis.ticks or ()))), max((high, *(axis.ticks or ())))

    start, end = axis.limits
    if start is not None and end is None and start >= high:
        high = _range([np.array([start])], is_log)[1]
    if end is not None and start is None and end <= low:
        low = _range([np.array([end])], is_log)[0]
    return Projection(low if start is None else start, high if end is None else end, is_log)


def _range(columns: list[Floats], is_log: bool) -> tuple[float, float]:
    lows = [np.fmin.reduce(v, axis=None, initial=np.inf, where=v > 0 if is_log else True) for v in columns]
    highs = [np.fmax.reduce(values, axis=None, initial=-np.inf) for values in columns]
    low, high = float(min(lows, default=np.inf)), float(max(highs, default=-np.inf))
    if not low <= high:
        return (1, 10) if is_log else (0, 1)
    if high - low > max(1e-11 * max(abs(low), abs(high)), 1e-250):
        return low, high
    return (
        (low / 2, high * 2)
        if is_log
        else (low - (half := max(abs(low) / 10, 1e-200) if low else 1), high + half)
    )


def _coordinates(mark: Mark, key: str) -> Iterator[Floats]:
    if isinstance(mark, Cells) or key == "value":
        if isinstance(mark, Cells) and key == "value":
            yield mark.values
    elif isinstance(mark, Rule):
        if mark.axis == key:
            yield np.array([mark.value])
    elif isinstance(mark, Bars):
        along = mark.horizontal == (key == "x")
        yield from (
            (mark.start, mark.end) if along else (mark.at - mark.thickness / 2, mark.at + mark.thickness / 2)
        )
    elif isinstance(mark, Band):
        yield from (mark.low, mark.high) if mark.horizontal == (key == "x") else (mark.at,)
    else:
        yield getattr(mark, key)
