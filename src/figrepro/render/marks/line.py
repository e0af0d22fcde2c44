"""Points joined in order."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.lines import Line2D

from figrepro.base.columns import Floats
from figrepro.render.geometry import Projection, View
from figrepro.render.marks.base import DENSE, Canvas, Renderer
from figrepro.render.obstacles import along_line, spanning
from figrepro.render.thinning import column_starts, extremes
from figrepro.scene.marks import Line

_SPARSE_MARKERS = 8
_STAGGER = 0.382  # The golden section, which keeps any number of series' markers apart.


class LineRenderer(Renderer[Line]):
    def extent(self) -> Mapping[str, Iterable[Floats]]:
        return {"x": [self.mark.x], "y": [self.mark.y]}

    def obstacles(self, view: View) -> Iterator[Floats]:
        style, theme = self.mark.style, view.theme
        across, up, half_line = view.x(self.mark.x), view.y(self.mark.y), theme.line_width(style) / 2
        yield spanning(
            across, up, across, up, half_line if style.marker == "none" else 0.6 * theme.marker_size(style)
        )
        if style.dash != "none":
            yield along_line(across, up, half_line, view.x.length + view.y.length)

    def thinned(self, view: View) -> Line:
        mark = self.mark
        marks_every_point = mark.style.marker != "none" and not mark.sparse_markers
        if marks_every_point or (starts := column_starts(mark.x, view.x)) is None:
            return mark
        rows = extremes(mark.y, starts)
        return replace(mark, x=mark.x[rows], y=mark.y[rows])

    def draw(self, canvas: Canvas) -> None:
        mark, common = self.mark, canvas.common
        look = canvas.brush.line(mark.style)
        present = ~np.isnan(mark.y) & ~np.isnan(mark.x)
        has_markers = mark.style.marker != "none"
        if mark.sparse_markers or not has_markers:
            # A point between two gaps has no line to show it.
            alone = np.flatnonzero(present & ~np.append(present[1:], False) & ~np.append(False, present[:-1]))
            if len(alone):
                dots: dict[str, Any] = {
                    "linestyle": "none",
                    "marker": "o",
                    "markersize": 1.5 * look["linewidth"],
                }
                canvas.axes.add_artist(Line2D(mark.x[alone], mark.y[alone], **(look | dots), **common))
        if has_markers and mark.sparse_markers:
            look |= {
                "markevery": _marker_rows(mark, canvas.view.x, canvas.turn),
                "markersize": 0.85 * look["markersize"],
            }
        is_dense = has_markers and not mark.sparse_markers and len(mark.x) > DENSE
        clip = not canvas.view.shows(mark.x[present], mark.y[present]).all()
        canvas.axes.add_artist(Line2D(mark.x, mark.y, **look, **common, clip_on=clip, rasterized=is_dense))


def _marker_rows(line: Line, x: Projection, turn: int) -> list[int]:
    """A few real points of a dense curve to mark, staggered from one series to the next."""
    along = x(line.x)
    drawn = np.flatnonzero(x.shows(along) & ~np.isnan(line.y))
    if not len(drawn):
        return []
    shares = (np.arange(_SPARSE_MARKERS) + (0.3 + turn * _STAGGER) % 1) / _SPARSE_MARKERS
    targets = along[drawn[0]] + shares * (along[drawn[-1]] - along[drawn[0]])
    return sorted({int(drawn[np.abs(along[drawn] - target).argmin()]) for target in targets})
