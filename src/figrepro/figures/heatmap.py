"""A grid of coloured, annotated cells with a colour bar."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from figrepro.compose.aggregate import Centre, one_row_each
from figrepro.compose.categories import Slots
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.grouping import split
from figrepro.compose.registry import Kind
from figrepro.scene import ColorScale
from figrepro.scene.marks import Cells, Style
from figrepro.spec.channels import Categories, Channel
from figrepro.spec.fields import ColorMap, LabelFormat
from figrepro.spec.options import Options


class HeatmapOptions(Options):
    x: Categories = Field(default_factory=Categories)
    y: Categories = Field(default_factory=Categories)
    value: Channel = Field(description="The number in each cell; its axis is the colour bar")
    colors: ColorMap = Field(default="viridis", description="A matplotlib colour map")
    labels: LabelFormat = None
    aggregate: Centre | None = Field(default=None, description="How to combine the rows of one cell")


def draw(options: HeatmapOptions, data: Dataset) -> Sheet:
    columns, rows = Slots.of(data, "x"), Slots.of(data, "y")
    panels = []
    for name, (table,) in data.panels.items():
        cells = one_row_each(table, ("y", "x"), "value", options.aggregate)
        x, y = columns[name], rows[name]
        x_label = data.headings["x"] if options.x.label is None else options.x.label
        y_label = data.headings["y"] if options.y.label is None else options.y.label
        panel = Drawing(name, x.axis(x_label), y.axis(y_label))
        grid = np.full((len(y.names), len(x.names)), np.nan)
        grid[y.indices(cells), x.indices(cells)] = cells["value"]
        labelled = None if options.labels is None else options.labels is not False
        panel.marks.append(Cells("", Style(), grid, str(options.labels or ""), labelled))
        # Each row of the grid is a series, so a cell is found by its two names.
        for code, members in split(cells.names["y"].codes):
            row = replace(cells.take(members), name=cells.names["y"].names[code])
            panel.numbers.append(row.numbers("value", "n", at=row.names["x"]))
        panels.append(panel)
    color = ColorScale.of(axis(options.value, data.headings["value"]), options.colors)
    return Sheet(panels, on_x=(), on_y=(), color=color)


KIND = Kind(HeatmapOptions, draw)
