"""A range at each position: filled, or as error bars."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D

from figrepro.base.columns import Floats
from figrepro.render.geometry import View
from figrepro.render.marks.base import DENSE, Canvas, Renderer
from figrepro.render.obstacles import spanning, subdivided, transposed
from figrepro.render.thinning import column_starts, extremes
from figrepro.scene.marks import Band


class BandRenderer(Renderer[Band]):
    @property
    def depth(self) -> float:
        return 2.2 if self.mark.whiskers else 1.0

    def extent(self) -> Mapping[str, Iterable[Floats]]:
        place, value = "yx" if self.mark.horizontal else "xy"
        return {place: [self.mark.at], value: [self.mark.low, self.mark.high]}

    def tips(self) -> Iterable[tuple[Floats, Floats]]:
        return (self.mark.at, self.mark.low), (self.mark.at, self.mark.high)

    def obstacles(self, view: View) -> Iterator[Floats]:
        mark = self.mark
        place, value = view.oriented(mark.horizontal)
        at, low, high = place(mark.at), value(mark.low), value(mark.high)
        if mark.whiskers:
            boxes = spanning(at, low, at, high, 0.25 * view.theme.em)
        else:
            at, low, high = subdivided(place.length + value.length, at, low, high)
            boxes = spanning(
                at[:-1], np.minimum(low[:-1], low[1:]), at[1:], np.maximum(high[:-1], high[1:]), 0
            )
        yield transposed(boxes, mark.horizontal)

    def thinned(self, view: View) -> Band:
        mark = self.mark
        if mark.whiskers or mark.horizontal or (starts := column_starts(mark.at, view.x)) is None:
            return mark
        rows = np.union1d(extremes(mark.low, starts), extremes(mark.high, starts))
        return replace(mark, at=mark.at[rows], low=mark.low[rows], high=mark.high[rows])

    def draw(self, canvas: Canvas) -> None:
        mark, axes, theme = self.mark, canvas.axes, canvas.view.theme
        _, value = canvas.view.oriented(mark.horizontal)
        low, high = value.floored(mark.low), value.floored(mark.high)
        color = canvas.brush.paint(mark.style.color, mark.style.opacity)
        if not mark.whiskers:
            fill = axes.fill_betweenx if mark.horizontal else axes.fill_between
            fill(mark.at, low, high, facecolor=color, linewidth=0, **canvas.common)
            return
        ends = np.stack([np.column_stack([mark.at, low]), np.column_stack([mark.at, high])], axis=1)
        ends = ends[~np.isnan(ends).any(axis=(1, 2))][:, :, :: -1 if mark.horizontal else 1]
        common: dict[str, Any] = canvas.common | {"rasterized": len(ends) > DENSE}
        stems = LineCollection(list(ends), colors=[color], linewidths=theme.rule_width, **common)
        axes.add_collection(stems, autolim=False)
        caps: dict[str, Any] = {
            "marker": "|" if mark.horizontal else "_",
            "markersize": 0.4 * theme.em,
            "linestyle": "none",
        }
        x, y = ends.reshape(-1, 2).T
        axes.add_artist(Line2D(x, y, color=color, markeredgewidth=theme.rule_width, **caps, **common))
