"""Horizontal bars in two parts: a base, and the gain from there to a total."""

from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from figrepro.base.columns import Floats, difference
from figrepro.base.errors import error
from figrepro.compose.aggregate import one_row_each
from figrepro.compose.categories import Slots
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.registry import Kind
from figrepro.compose.series import Series
from figrepro.scene import Entry
from figrepro.scene.colors import tint
from figrepro.scene.marks import BarLabels, Bars, Style
from figrepro.scene.text import join
from figrepro.spec.channels import AxisOptions, Categories, Column
from figrepro.spec.fields import Color, Model, Name, NumberFormat, Several, Text
from figrepro.spec.options import SeriesOptions

_LOSS = Style("#ffffff", hatch="//////", edge="#c1272d")


class Part(Model):
    shorthand = "label"
    label: Text | None = None
    color: Color | None = None


class Parts(Model):
    base: Part | None = None
    gain: Part | None = None


class ValueLabels(Model):
    shorthand = "show"
    show: Several[Literal["base", "total", "gain"]] = ("base", "total")
    format: NumberFormat = ""
    base_color: Color | None = None


class ImprovementOptions(SeriesOptions):
    category: Categories
    base: Column
    total: Column
    x: AxisOptions | None = None
    parts: dict[Name, Parts] = Field(default={}, description='By series name; "*" is every series')
    labels: ValueLabels | None = None
    thickness: float = Field(default=0.8, gt=0, le=1)


def draw(options: ImprovementOptions, data: Dataset) -> Sheet:
    if options.base.percent != options.total.percent:
        raise error("only one of `base` and `total` is in percent", options.place("total"), "Set both alike.")
    parts = {
        name if name == "*" else data.shown_name("series", name, options.place("parts", name)): wishes
        for name, wishes in options.parts.items()
    }
    remedy = "Remove one, or tell them apart with `series`, `panel` or `where`."
    panels = []
    for name, slots in Slots.of(data, "category").items():
        panel = Drawing(name, axis(options.x, ""), slots.axis(options.category.label))
        has_loss = False
        for rows in data.panels[name]:
            series = one_row_each(rows, ("category",), "total", remedy=remedy)
            series = series.with_derived(gain=difference(series["total"], series["base"]))
            base, gain = _entries(options, data, series.name, parts.get(series.name, parts.get("*", Parts())))
            panel.marks += _bars(
                options, series, *slots.bars(series, options.thickness), base.style, gain.style
            )
            panel.numbers.append(series.numbers("base", "total", "gain", at=series.names["category"]))
            panel.entries += [entry for entry in (base, gain) if entry.label]
            has_loss |= bool((series["gain"] < 0).any())
        if has_loss:
            panel.entries.append(Entry("loss", "loss", _LOSS, patch=True))
        panels.append(panel)
    return Sheet(panels, on_x=("base", "total"), on_y=())


def _entries(options: ImprovementOptions, data: Dataset, name: str, parts: Parts) -> tuple[Entry, Entry]:
    style = data.style(name, edge="#000000", marker="none")

    def entry(part: Part | None, label: str, color: str) -> Entry:
        part = part or Part()
        label = join(name, ": ", label) if name else label
        shown = label if part.label is None else part.label
        return Entry(name, shown, replace(style, color=part.color or color), patch=True)

    base_label = options.base.label or data.headings["base"]
    return entry(parts.base, base_label, tint(style.color, 0.3)), entry(parts.gain, "gain", style.color)


def _bars(
    options: ImprovementOptions,
    series: Series,
    at: Floats,
    thickness: float,
    base_style: Style,
    gain_style: Style,
) -> list[Bars]:
    wishes = options.labels or ValueLabels()
    base, total, gain = series["base"], series["total"], series["gain"]
    signed = wishes.format if wishes.format in ("si", "count", "power") else "+" + wishes.format.lstrip("+")
    labels = {
        "base": BarLabels(base, wishes.format, inside=True, color=wishes.base_color, moved="{} →"),
        "total": BarLabels(total, wishes.format),
        "gain": BarLabels(gain, signed, inside=True, moved="({})"),
    }

    def bars(style: Style, start: Floats, end: Floats, *names: str) -> Bars:
        shown = tuple(labels[name] for name in names if name in wishes.show)
        return Bars(series.name, style, at, start, end, thickness, horizontal=True, labels=shown)

    is_loss = gain < 0
    # A loss is cut out of the base bar, so that the solid part still ends at the total.
    solid_end = np.where(is_loss & (base > 0), np.maximum(total, 0), base)
    marks = [
        bars(base_style, np.zeros(len(series)), solid_end, "base"),
        bars(
            gain_style,
            np.where(np.isnan(base), total, base),
            np.where(is_loss, np.nan, total),
            "total",
            "gain",
        ),
    ]
    if is_loss.any():
        marks.append(bars(_LOSS, base, np.where(is_loss, total, np.nan), "total", "gain"))
    return marks


KIND = Kind(ImprovementOptions, draw)
