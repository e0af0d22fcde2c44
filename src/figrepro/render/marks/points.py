"""Markers."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from figrepro.base.columns import Floats
from figrepro.render.geometry import View
from figrepro.render.marks.base import DENSE, Canvas, Renderer
from figrepro.render.obstacles import spanning
from figrepro.scene.marks import Points

_MANY_POINTS = 100_000
_CELLS_PER_POINT = 2


class PointsRenderer(Renderer[Points]):
    def extent(self) -> Mapping[str, Iterable[Floats]]:
        return {"x": [self.mark.x], "y": [self.mark.y]}

    def obstacles(self, view: View) -> Iterator[Floats]:
        mark = self.mark
        across, up = view.x(mark.x), view.y(mark.y)
        sizes = view.theme.marker_size(mark.style) if mark.sizes is None else mark.sizes
        yield spanning(across, up, across, up, 0.6 * sizes)

    def thinned(self, view: View) -> Points:
        """Keeps, in each cell of half a point, only as many markers as it takes to make it opaque."""
        mark, x, y = self.mark, view.x, view.y
        if len(mark.x) <= _MANY_POINTS or mark.sizes is not None:
            return mark
        opacity = mark.style.opacity
        needed = 1 if opacity == 1 else math.ceil(math.log(1 / 255) / math.log(1 - opacity))
        across, up = x(mark.x), y(mark.y)
        rows = np.flatnonzero(x.shows(across) & y.shows(up))
        cells = (_CELLS_PER_POINT * across[rows]).astype(np.int64) * int(_CELLS_PER_POINT * y.length + 2) + (
            _CELLS_PER_POINT * up[rows]
        ).astype(np.int64)
        del across, up
        order = np.argsort(cells, kind="stable")
        cells = cells[order]
        is_visible = np.ones(len(cells), dtype=bool)
        is_visible[needed:] = cells[needed:] != cells[:-needed]
        rows = np.sort(rows[order[is_visible]])
        return replace(mark, x=mark.x[rows], y=mark.y[rows])

    def draw(self, canvas: Canvas) -> None:
        mark = self.mark
        # Points in view are drawn whole, even on the frame, rather than clipped by it.
        shown = canvas.view.shows(mark.x, mark.y)
        look: dict[str, Any] = canvas.brush.line(mark.style) | {"linestyle": "none"}
        common: dict[str, Any] = canvas.common | {"clip_on": False, "rasterized": len(mark.x) > DENSE}
        if mark.sizes is None:
            canvas.axes.add_artist(Line2D(mark.x[shown], mark.y[shown], **look, **common))
            return
        order = np.flatnonzero(shown)[np.argsort(-mark.sizes[shown], kind="stable")]  # Small ones on top.
        canvas.axes.scatter(
            mark.x[order],
            mark.y[order],
            mark.sizes[order] ** 2,
            marker=look["marker"],
            facecolors=look["markerfacecolor"],
            edgecolors=look["markeredgecolor"] if mark.style.edge or mark.style.hollow else "#ffffff",
            linewidths=0.5,
            **common,
        )
