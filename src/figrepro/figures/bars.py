"""Bars, grouped or stacked, in either direction."""

from typing import Literal

import numpy as np
from pydantic import Field

from figrepro.base.columns import Labels, without_noise
from figrepro.compose.aggregate import Centre, check_spread, one_row_each
from figrepro.compose.categories import Slots
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.registry import Kind
from figrepro.scene import Numbers
from figrepro.scene.colors import HATCHES
from figrepro.scene.marks import Band, BarLabels, Bars, Style
from figrepro.spec.channels import Categories, Channel, Spread
from figrepro.spec.fields import LabelFormat
from figrepro.spec.options import SeriesOptions


class BarsOptions(SeriesOptions):
    category: Categories = Field(default_factory=Categories)
    y: Channel = Field(description="The value, in either direction")
    direction: Literal["vertical", "horizontal"] = "vertical"
    stack: bool = False
    sort: Literal["ascending", "descending"] | None = Field(default=None, description="By mean value")
    aggregate: Centre | None = Field(default=None, description="How to combine the rows of one bar")
    errorbars: Spread | None = None
    labels: LabelFormat = None
    hatch: bool = Field(default=False, description="Give each series a pattern as well as a colour")
    thickness: float = Field(default=0.8, gt=0, le=1)


def draw(options: BarsOptions, data: Dataset) -> Sheet:
    check_spread(options.errorbars, options.aggregate, options.place("errorbars"))
    horizontal = options.direction == "horizontal"
    panels = []
    for name, slots in Slots.of(data, "category", stacked=options.stack).items():
        if options.sort:
            slots = slots.sorted_by_mean(data, "y", descending=options.sort == "descending")
        axes = slots.axis(options.category.label), axis(options.y, data.headings["y"])
        panel = Drawing(name, *(axes[::-1] if horizontal else axes))
        _draw_bars(panel, options, data, slots)
        panels.append(panel)
    values = ("top", "bottom") if options.stack else ("y", "low", "high")
    return Sheet(panels, on_x=values if horizontal else (), on_y=() if horizontal else values)


def _draw_bars(panel: Drawing, options: BarsOptions, data: Dataset, slots: Slots) -> None:
    horizontal = options.direction == "horizontal"
    tops, bottoms = np.zeros(len(slots.names)), np.zeros(len(slots.names))
    is_filled = np.zeros(len(slots.names), dtype=bool)
    for rows in data.panels[panel.name]:
        series = one_row_each(rows, ("category",), "y", options.aggregate, options.errorbars)
        y, index = series["y"], slots.indices(series)
        start = np.zeros(len(series))
        if options.stack:
            start = np.where(y < 0, bottoms[index], tops[index])
            is_filled[index] |= ~np.isnan(y)
            tops[index] += np.fmax(y, 0)
            bottoms[index] += np.fmin(y, 0)
        at, thickness = slots.bars(series, options.thickness)
        style = _style(options, data, series.name)
        labels = (
            (BarLabels(y, options.labels or "even", options.stack),)
            if isinstance(options.labels, str)
            else ()
        )
        panel.marks.append(Bars(series.name, style, at, start, start + y, thickness, horizontal, labels))
        if "low" in series.columns:
            low, high = start + series["low"], start + series["high"]
            panel.marks.append(
                Band(series.name, Style(), at, low, high, whiskers=True, horizontal=horizontal)
            )
        panel.numbers.append(series.numbers("y", "error", "low", "high", "n", at=series.names["category"]))
        # Bars that are named on their axis need no legend.
        if series.names["category"].tolist() != [series.name]:
            panel.add_entry(series.name, style, patch=True)
    if options.stack:
        ends = {"top": tops, "bottom": bottoms} if bottoms.any() else {"top": tops}
        # Where nothing is stacked there is no number, rather than a zero.
        ends = {key: np.where(is_filled, without_noise(values), np.nan) for key, values in ends.items()}
        panel.numbers.append(Numbers("", ends, Labels.of(slots.names), frozenset(ends), part="stack"))


def _style(options: BarsOptions, data: Dataset, name: str) -> Style:
    if not options.hatch:
        return data.style(name, marker="none")
    hatch = HATCHES[data.series_names.index(name) % len(HATCHES)]
    return data.style(name, marker="none", hatch=hatch, edge="#000000")


KIND = Kind(BarsOptions, draw)
