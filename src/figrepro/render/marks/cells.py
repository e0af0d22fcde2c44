"""A grid of coloured cells, with their values."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np

from figrepro.base.columns import Floats
from figrepro.base.errors import warn
from figrepro.render.geometry import Box, Label, View
from figrepro.render.marks.bar_labels import even_format
from figrepro.render.marks.base import DENSE, Canvas, Needs, Renderer
from figrepro.render.text.typeset import measure, with_superscripts
from figrepro.scene import ColorScale
from figrepro.scene.colors import ink_on
from figrepro.scene.marks import Cells
from figrepro.scene.text import format_number


class CellsRenderer(Renderer[Cells]):
    @property
    def depth(self) -> float:
        return 0.6

    @property
    def needs(self) -> Needs:
        return Needs(tiles=True)

    def extent(self) -> Mapping[str, Iterable[Floats]]:
        return {"color": [self.mark.values]}

    def obstacles(self, view: View) -> Iterator[Floats]:
        yield np.array([[0, 0, view.x.length, view.y.length]])

    def labels(self, view: View) -> list[Label]:
        if self.mark.labelled is False:
            return []
        if (labels := self._fitting_labels(view)) is None:
            hint = "Set a shorter format in `labels`, a larger `width`, or `labels: false`."
            warn("the values do not fit in their cells, so they are not printed", None, hint)
        return labels or []

    def draw(self, canvas: Canvas) -> None:
        assert canvas.colors is not None
        rows, columns = self.mark.values.shape
        canvas.axes.pcolormesh(
            np.arange(columns + 1) - 0.5,
            np.arange(rows + 1) - 0.5,
            np.ma.masked_invalid(self.mark.values),
            cmap=canvas.colors.cmap,
            norm=canvas.colors.norm,  # type: ignore[arg-type]
            rasterized=self.mark.values.size > DENSE,
            **canvas.common,
        )

    def _fitting_labels(self, view: View) -> list[Label] | None:
        """The cells' values, or None if they were not insisted on and do not fit."""
        cells, (x, y, theme, color) = self.mark, view
        assert color
        assert isinstance(color.scale, ColorScale)
        rows, columns = cells.values.shape
        width, height = x.length / columns, y.length / rows
        if not cells.labelled and min(width, height) < theme.small:
            return None
        labels, style = [], cells.format or even_format(cells.values)
        for row, column in np.argwhere(~np.isnan(cells.values)):
            value = float(cells.values[row, column])
            text = with_superscripts(format_number(value, style), theme.typeface)
            size = measure(text, theme.small, theme.typeface)
            if not cells.labelled and size.width + 1 > width:
                return None
            ink = ink_on(color.scale.color_at(float(color(value)) / color.length))
            labels.append(Label(text, Box.around(float(x(column)), float(y(row)), *size), ink))
        return labels
