"""Fewer points that look the same. Only drawing sees these; the Scene keeps every row."""

import math
from dataclasses import replace

import numpy as np

from figrepro.base.columns import Floats, Integers
from figrepro.render.geometry import Projection
from figrepro.scene.marks import Band, Line, Mark, Points

_COLUMNS_PER_POINT = 4  # Finer than a pixel at 300 dpi, as the page is wider than the panel.
_MANY_POINTS = 100_000
_SPARSE_MARKERS = 8


def thinned(mark: Mark, x: Projection, y: Projection) -> Mark:
    """`x` and `y` are as long as the axes could be."""
    columns = int(x.length * _COLUMNS_PER_POINT)
    if isinstance(mark, Line) and len(mark.x) > 4 * columns:
        if (mark.style.marker == "none" or mark.sparse_markers) and _ascends(mark.x):
            rows = extremes(mark.y, _column_starts(mark.x, x, columns))
            return replace(mark, x=mark.x[rows], y=mark.y[rows])
    elif isinstance(mark, Band) and len(mark.at) > 4 * columns:
        if not (mark.whiskers or mark.horizontal) and _ascends(mark.at):
            starts = _column_starts(mark.at, x, columns)
            rows = np.union1d(extremes(mark.low, starts), extremes(mark.high, starts))
            return replace(mark, at=mark.at[rows], low=mark.low[rows], high=mark.high[rows])
    elif isinstance(mark, Points) and len(mark.x) > _MANY_POINTS and mark.sizes is None:
        return _without_hidden(mark, x, y)
    return mark


def _ascends(values: Floats) -> bool:
    return bool((values[1:] >= values[:-1]).all())


def _column_starts(values: Floats, x: Projection, columns: int) -> Integers:
    edges = np.sort(x.invert(np.linspace(0, x.length, columns + 1)))
    starts = np.unique(np.concatenate([[0], np.searchsorted(values, edges)]))
    return starts[starts < len(values)]


def extremes(values: Floats, starts: Integers) -> Integers:
    """The first, lowest, highest and last row of each column (M4, by Jugel et al.), and one of its gaps."""
    rows: list[int] = []
    for start, end in zip(starts.tolist(), [*starts[1:].tolist(), len(values)], strict=True):
        column = values[start:end]
        lowest, highest = int(column.argmin()), int(column.argmax())
        if math.isnan(column[lowest]) and not np.isnan(column).all():
            rows.append(start + lowest)
            lowest, highest = int(np.nanargmin(column)), int(np.nanargmax(column))
        rows += (start, start + lowest, start + highest, end - 1)
    return np.unique(rows)


def _without_hidden(mark: Points, x: Projection, y: Projection) -> Points:
    """Keep, in each cell of half a point, only as many markers as it takes to make it opaque."""
    opacity = mark.style.opacity
    needed = 1 if opacity == 1 else math.ceil(math.log(1 / 255) / math.log(1 - opacity))
    across, up = x(mark.x), y(mark.y)
    rows = np.flatnonzero(x.shows(across) & y.shows(up))
    cells = (2 * across[rows]).astype(np.int64) * int(2 * y.length + 2) + (2 * up[rows]).astype(np.int64)
    del across, up
    order = np.argsort(cells, kind="stable")
    cells = cells[order]
    is_visible = np.ones(len(cells), dtype=bool)
    is_visible[needed:] = cells[needed:] != cells[:-needed]
    rows = np.sort(rows[order[is_visible]])
    return replace(mark, x=mark.x[rows], y=mark.y[rows])


def marker_rows(line: Line, x: Projection, turn: int) -> list[int]:
    """A few real points of a dense curve to mark, staggered from one series to the next."""
    along = x(line.x)
    drawn = np.flatnonzero(x.shows(along) & ~np.isnan(line.y))
    if not len(drawn):
        return []
    shares = (np.arange(_SPARSE_MARKERS) + (0.3 + turn * 0.382) % 1) / _SPARSE_MARKERS
    targets = along[drawn[0]] + shares * (along[drawn[-1]] - along[drawn[0]])
    return sorted({int(drawn[np.abs(along[drawn] - target).argmin()]) for target in targets})
