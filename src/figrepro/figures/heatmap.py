"""A grid of coloured, annotated cells with a colour bar."""

from dataclasses import replace

import numpy as np
from pydantic import Field

from figrepro import kit


class HeatmapOptions(kit.Options):
    x: kit.Categories = Field(default_factory=kit.Categories)
    y: kit.Categories = Field(default_factory=kit.Categories)
    value: kit.Channel = Field(description="The number in each cell; its axis is the colour bar")
    colors: kit.ColorMap = Field(default="viridis", description="A matplotlib colour map")
    labels: kit.LabelFormat = None
    aggregate: kit.Centre | None = Field(default=None, description="How to combine the rows of one cell")


def draw(options: HeatmapOptions, data: kit.Dataset) -> kit.Sheet:
    columns, rows = kit.Slots.of(data, "x"), kit.Slots.of(data, "y")
    panels = []
    for name, (table,) in data.panels.items():
        cells = table.one_row_each("y", "x", value="value", centre=options.aggregate)
        x, y = columns[name], rows[name]
        x_label = data.headings["x"] if options.x.label is None else options.x.label
        y_label = data.headings["y"] if options.y.label is None else options.y.label
        panel = kit.Drawing(name, x.axis(x_label), y.axis(y_label))
        grid = np.full((len(y.names), len(x.names)), np.nan)
        grid[y.indices(cells), x.indices(cells)] = cells["value"]
        labelled = None if options.labels is None else options.labels is not False
        panel.marks.append(kit.Cells("", kit.Style(), grid, str(options.labels or ""), labelled))
        # Each row of the grid is a series, so a cell is found by its two names.
        for row_name, row in cells.split("y"):
            panel.numbers.append(replace(row, name=row_name).numbers("value", "n", at=row.names["x"]))
        panels.append(panel)
    color = kit.ColorScale.of(kit.axis(options.value, data.headings["value"]), options.colors)
    return kit.Sheet(panels, on_x=(), on_y=(), color=color)


KIND = kit.Kind(HeatmapOptions, draw)
