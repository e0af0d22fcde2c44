"""The boxes that a panel's marks cover, which legends and labels keep off."""

from collections.abc import Iterable, Iterator

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Projection
from figrepro.render.theme import Theme
from figrepro.scene.marks import Band, Bars, Cells, Line, Mark, Points, Rule

_STEP = 2.0  # A slanted line is covered by boxes of about this many points.


def obstacles(marks: Iterable[Mark], x: Projection, y: Projection, theme: Theme) -> Floats:
    """An N×4 array of left, bottom, right and top, in points."""
    boxes = np.concatenate(
        [np.empty((0, 4)), *(part for mark in marks for part in _boxes(mark, x, y, theme))]
    )
    return np.compress(~np.isnan(boxes).any(axis=1), boxes, axis=0)


def _boxes(mark: Mark, x: Projection, y: Projection, theme: Theme) -> Iterator[Floats]:
    half_line, radius = theme.line_width(mark.style) / 2, 0.6 * theme.marker_size(mark.style)
    if isinstance(mark, Points):
        across, up = x(mark.x), y(mark.y)
        yield _spanning(across, up, across, up, radius if mark.sizes is None else 0.6 * mark.sizes)
    elif isinstance(mark, Line):
        across, up = x(mark.x), y(mark.y)
        yield _spanning(across, up, across, up, half_line if mark.style.marker == "none" else radius)
        if mark.style.dash != "none":
            across, up = _subdivided(x.length + y.length, across, up)
            yield _spanning(across[:-1], up[:-1], across[1:], up[1:], half_line)
    elif isinstance(mark, Rule):
        ends = (
            [0, x.length, *y([mark.value] * 2)] if mark.axis == "y" else [*x([mark.value] * 2), 0, y.length]
        )
        left, right, bottom, top = np.array(ends)[:, None]
        yield _spanning(left, bottom, right, top, half_line)
    elif isinstance(mark, Cells):
        yield np.array([[0, 0, x.length, y.length]])
    elif isinstance(mark, Bars | Band):
        place, value = (y, x) if mark.horizontal else (x, y)
        if isinstance(mark, Bars):
            edges = place(mark.at - mark.thickness / 2), place(mark.at + mark.thickness / 2)
            boxes = _spanning(edges[0], value(mark.start), edges[1], value(mark.end), 0.5)
        elif mark.whiskers:
            boxes = _spanning(
                place(mark.at), value(mark.low), place(mark.at), value(mark.high), 0.25 * theme.em
            )
        else:
            at, low, high = _subdivided(
                x.length + y.length, place(mark.at), value(mark.low), value(mark.high)
            )
            boxes = _spanning(
                at[:-1], np.minimum(low[:-1], low[1:]), at[1:], np.maximum(high[:-1], high[1:]), 0
            )
        yield boxes[:, [1, 0, 3, 2]] if mark.horizontal else boxes


def _spanning(x0: Floats, y0: Floats, x1: Floats, y1: Floats, pad: float | Floats) -> Floats:
    corners = (
        np.minimum(x0, x1) - pad,
        np.minimum(y0, y1) - pad,
        np.maximum(x0, x1) + pad,
        np.maximum(y0, y1) + pad,
    )
    return np.column_stack(corners)


def _subdivided(longest: float, along: Floats, *across: Floats) -> list[Floats]:
    """The same polylines, with each slanted segment cut into short ones."""
    if len(along) < 2:
        return [along, *across]
    rise = np.max([np.abs(np.diff(values)) for values in across], axis=0)
    slant = np.nan_to_num(np.minimum(np.abs(np.diff(along)), rise))
    cuts = np.ceil(np.clip(slant, 1e-9, 4 * longest) / _STEP).astype(int)
    rows = np.interp(np.arange(cuts.sum() + 1), np.concatenate([[0], np.cumsum(cuts)]), np.arange(len(along)))
    return [np.interp(rows, np.arange(len(along)), values) for values in (along, *across)]
