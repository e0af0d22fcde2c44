"""Rectangles from a start to an end. Their numbers are placed together, by `bar_labels`."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np
from matplotlib.patches import Rectangle

from figrepro.base.columns import Floats
from figrepro.render.geometry import View
from figrepro.render.marks.base import Canvas, Needs, Renderer
from figrepro.render.obstacles import spanning, transposed
from figrepro.scene.marks import Bars


class BarsRenderer(Renderer[Bars]):
    @property
    def depth(self) -> float:
        return 1.2

    @property
    def needs(self) -> Needs:
        return Needs(
            "x" if self.mark.horizontal else "y",
            thickness=self.mark.thickness,
            prints_values=bool(self.mark.labels),
        )

    def extent(self) -> Mapping[str, Iterable[Floats]]:
        place, value = "yx" if self.mark.horizontal else "xy"
        return {place: self._sides(), value: [self.mark.start, self.mark.end]}

    def unlabelled(self) -> Bars:
        return replace(self.mark, labels=())

    def tips(self) -> Iterable[tuple[Floats, Floats]]:
        return (self.mark.at, self.mark.start), (self.mark.at, self.mark.end)

    def obstacles(self, view: View) -> Iterator[Floats]:
        mark = self.mark
        place, value = view.oriented(mark.horizontal)
        near, far = map(place, self._sides())
        yield transposed(spanning(near, value(mark.start), far, value(mark.end), 0.5), mark.horizontal)

    def draw(self, canvas: Canvas) -> None:
        mark, look = self.mark, canvas.brush.patch(self.mark.style)
        _, value = canvas.view.oriented(mark.horizontal)
        starts, ends = value.floored(mark.start), value.floored(mark.end)
        for at, start, end in zip(mark.at.tolist(), starts.tolist(), ends.tolist(), strict=True):
            if not np.isnan(end - start):
                corner, size = (at - mark.thickness / 2, start), (mark.thickness, end - start)
                if mark.horizontal:
                    corner, size = corner[::-1], size[::-1]
                canvas.axes.add_artist(Rectangle(corner, size[0], size[1], **look, **canvas.common))

    def _sides(self) -> tuple[Floats, Floats]:
        return self.mark.at - self.mark.thickness / 2, self.mark.at + self.mark.thickness / 2
