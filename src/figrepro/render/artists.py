"""matplotlib's artists for each mark."""

from dataclasses import dataclass
from typing import Any, cast

import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize, to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from figrepro.base.columns import Flags, Floats
from figrepro.render.geometry import Projection
from figrepro.render.theme import Theme
from figrepro.render.thinning import marker_rows
from figrepro.scene import Entry
from figrepro.scene.colors import MARKERS, tint
from figrepro.scene.marks import Band, Bars, Cells, Line, Mark, Points, Rule, Style

DATA = "figrepro-data"  # The label of artists that show data, by which lint finds them.
_DENSE = 5000  # Markers or cells past which a layer is an image, while text and axes stay vectors.
_DEPTH = {Cells: 0.6, Band: 1.0, Bars: 1.2, Rule: 1.8, Line: 2.0, Points: 2.0}


@dataclass(frozen=True)
class Brush:
    """Turns styles into matplotlib's arguments."""

    theme: Theme
    opaque: bool = False  # For EPS, which has no transparency.

    def paint(self, color: str, opacity: float) -> Any:
        return tint(color, opacity) if self.opaque or opacity == 1 else to_rgba(color, opacity)

    def line(self, style: Style) -> dict[str, Any]:
        color = self.paint(style.color, style.opacity)
        return {
            "color": color,
            "linestyle": style.dash,
            "linewidth": self.theme.line_width(style),
            "marker": MARKERS[style.marker],
            "markersize": self.theme.marker_size(style),
            "markerfacecolor": "none" if style.hollow else color,
            "markeredgecolor": self.paint(style.edge or style.color, style.opacity),
            "markeredgewidth": min(0.09 * self.theme.em, self.theme.marker_size(style) / 5),
        }

    def patch(self, style: Style) -> dict[str, Any]:
        edge = style.edge or ("#000000" if style.hatch else style.color if style.hollow else None)
        return {
            "facecolor": "none" if style.hollow else self.paint(style.color, style.opacity),
            "edgecolor": edge or "none",
            "linewidth": (style.line_width or 1.15 * self.theme.rule_width) if edge else 0,
            "hatch": style.hatch or None,
        }

    def handle(self, entry: Entry) -> Artist:
        if entry.patch:
            return Rectangle((0, 0), 1, 1, **self.patch(entry.style))
        return Line2D([], [], **self.line(entry.style))


@dataclass(frozen=True)
class Painter:
    axes: Axes
    x: Projection
    y: Projection
    brush: Brush
    colors: ScalarMappable | None

    def draw(self, mark: Mark, turn: int) -> None:
        # Kept between the grid and the frame, whatever the layer.
        depth = (
            2.2 if getattr(mark, "whiskers", False) else _DEPTH.get(type(mark), 0)
        ) + mark.style.layer / 1e4
        common: dict[str, Any] = {"zorder": depth, "label": DATA}
        match mark:
            case Points():
                self._points(mark, common)
            case Line():
                self._line(mark, turn, common)
            case Bars():
                self._bars(mark, common)
            case Band():
                self._band(mark, common)
            case Rule():
                across = self.axes.axhline if mark.axis == "y" else self.axes.axvline
                across(mark.value, **self.brush.line(mark.style), **common)
            case Cells():
                self._cells(mark, common)

    def _in_view(self, x: Floats, y: Floats) -> Flags:
        return self.x.shows(self.x(x)) & self.y.shows(self.y(y))

    def _points(self, mark: Points, common: dict[str, Any]) -> None:
        # Points in view are drawn whole, even on the frame, rather than clipped by it.
        shown = self._in_view(mark.x, mark.y)
        look: dict[str, Any] = self.brush.line(mark.style) | {"linestyle": "none"}
        common = common | {"clip_on": False, "rasterized": len(mark.x) > _DENSE}
        if mark.sizes is None:
            self.axes.add_artist(Line2D(mark.x[shown], mark.y[shown], **look, **common))
            return
        order = np.flatnonzero(shown)[np.argsort(-mark.sizes[shown], kind="stable")]  # Small ones on top.
        self.axes.scatter(
            mark.x[order],
            mark.y[order],
            mark.sizes[order] ** 2,
            marker=look["marker"],
            facecolors=look["markerfacecolor"],
            edgecolors=look["markeredgecolor"] if mark.style.edge or mark.style.hollow else "#ffffff",
            linewidths=0.5,
            **common,
        )

    def _line(self, mark: Line, turn: int, common: dict[str, Any]) -> None:
        look = self.brush.line(mark.style)
        present = ~np.isnan(mark.y) & ~np.isnan(mark.x)
        has_markers = mark.style.marker != "none"
        if mark.sparse_markers or not has_markers:
            # A point between two gaps has no line to show it.
            alone = np.flatnonzero(present & ~np.append(present[1:], False) & ~np.append(False, present[:-1]))
            if len(alone):
                dots: dict[str, Any] = look | {
                    "linestyle": "none",
                    "marker": "o",
                    "markersize": 1.5 * look["linewidth"],
                }
                self.axes.add_artist(Line2D(mark.x[alone], mark.y[alone], **dots, **common))
        if has_markers and mark.sparse_markers:
            look |= {"markevery": marker_rows(mark, self.x, turn), "markersize": 0.85 * look["markersize"]}
        is_dense = has_markers and not mark.sparse_markers and len(mark.x) > _DENSE
        clip = not self._in_view(mark.x[present], mark.y[present]).all()
        self.axes.add_artist(Line2D(mark.x, mark.y, **look, **common, clip_on=clip, rasterized=is_dense))

    def _floor(self, values: Floats, horizontal: bool) -> Floats:
        """On a log axis, what reaches down to zero is drawn from just beyond the limit."""
        scale = self.x if horizontal else self.y
        return np.maximum(values, min(scale.start, scale.end) / 10) if scale.is_log else values

    def _bars(self, mark: Bars, common: dict[str, Any]) -> None:
        look = self.brush.patch(mark.style)
        starts, ends = self._floor(mark.start, mark.horizontal), self._floor(mark.end, mark.horizontal)
        for at, start, end in zip(mark.at.tolist(), starts.tolist(), ends.tolist(), strict=True):
            if not np.isnan(end - start):
                corner, size = (at - mark.thickness / 2, start), (mark.thickness, end - start)
                if mark.horizontal:
                    corner, size = corner[::-1], size[::-1]
                self.axes.add_artist(Rectangle(corner, size[0], size[1], **look, **common))

    def _band(self, mark: Band, common: dict[str, Any]) -> None:
        low, high = self._floor(mark.low, mark.horizontal), self._floor(mark.high, mark.horizontal)
        color, theme = self.brush.paint(mark.style.color, mark.style.opacity), self.brush.theme
        if not mark.whiskers:
            fill = self.axes.fill_betweenx if mark.horizontal else self.axes.fill_between
            fill(mark.at, low, high, facecolor=color, linewidth=0, **common)
            return
        ends = np.stack([np.column_stack([mark.at, low]), np.column_stack([mark.at, high])], axis=1)
        ends = ends[~np.isnan(ends).any(axis=(1, 2))][:, :, :: -1 if mark.horizontal else 1]
        common = common | {"rasterized": len(ends) > _DENSE}
        stems = LineCollection(list(ends), colors=[color], linewidths=theme.rule_width, **common)
        self.axes.add_collection(stems, autolim=False)
        caps: dict[str, Any] = {
            "marker": "|" if mark.horizontal else "_",
            "markersize": 0.4 * theme.em,
            "linestyle": "none",
        }
        x, y = ends.reshape(-1, 2).T
        self.axes.add_artist(Line2D(x, y, color=color, markeredgewidth=theme.rule_width, **caps, **common))

    def _cells(self, mark: Cells, common: dict[str, Any]) -> None:
        rows, columns = mark.values.shape
        colors = self.colors or ScalarMappable(cmap=matplotlib.colormaps["viridis"])
        self.axes.pcolormesh(
            np.arange(columns + 1) - 0.5,
            np.arange(rows + 1) - 0.5,
            np.ma.masked_invalid(mark.values),
            cmap=colors.cmap,
            norm=cast(Normalize, colors.norm),
            rasterized=mark.values.size > _DENSE,
            **common,
        )
