"""Covering shapes with boxes, which legends and labels keep off. A box is left, bottom, right and top."""

import numpy as np

from figrepro.base.columns import Floats

_STEP = 2.0  # A slanted line is covered by boxes of about this many points.


def along_line(x: Floats, y: Floats, pad: float, longest: float) -> Floats:
    """Boxes that follow a polyline."""
    x, y = subdivided(longest, x, y)
    return spanning(x[:-1], y[:-1], x[1:], y[1:], pad)


def transposed(boxes: Floats, is_wanted: bool) -> Floats:
    return boxes[:, [1, 0, 3, 2]] if is_wanted else boxes


def spanning(x0: Floats, y0: Floats, x1: Floats, y1: Floats, pad: float | Floats) -> Floats:
    corners = (
        np.minimum(x0, x1) - pad,
        np.minimum(y0, y1) - pad,
        np.maximum(x0, x1) + pad,
        np.maximum(y0, y1) + pad,
    )
    return np.column_stack(corners)


def subdivided(longest: float, along: Floats, *across: Floats) -> list[Floats]:
    """The same polylines, with each slanted segment cut into short ones."""
    if len(along) < 2:
        return [along, *across]
    rise = np.max([np.abs(np.diff(values)) for values in across], axis=0)
    slant = np.nan_to_num(np.minimum(np.abs(np.diff(along)), rise))
    cuts = np.ceil(np.clip(slant, 1e-9, 4 * longest) / _STEP).astype(int)
    rows = np.interp(np.arange(cuts.sum() + 1), np.concatenate([[0], np.cumsum(cuts)]), np.arange(len(along)))
    return [np.interp(rows, np.arange(len(along)), values) for values in (along, *across)]
