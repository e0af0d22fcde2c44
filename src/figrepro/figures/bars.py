"""Bars, grouped or stacked, in either direction."""

import numpy as np
from pydantic import Field

from figrepro import kit

_HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----", "oo", "||||", "++++")


class BarsOptions(kit.CategoryOptions):
    stack: bool = False
    aggregate: kit.Centre | None = Field(default=None, description="How to combine the rows of one bar")
    errorbars: kit.Spread | None = None
    labels: kit.LabelFormat = None
    hatch: bool = Field(default=False, description="Give each series a pattern as well as a colour")


def draw(options: BarsOptions, data: kit.Dataset) -> kit.Sheet:
    kit.check_spread(options.errorbars, options.aggregate, options.place("errorbars"))
    panels = []
    for panel, slots in options.drawings(data, stacked=options.stack):
        _draw_bars(panel, options, data, slots)
        panels.append(panel)
    return options.sheet(panels, *(("top", "bottom") if options.stack else ("y", "low", "high")))


def _draw_bars(panel: kit.Drawing, options: BarsOptions, data: kit.Dataset, slots: kit.Slots) -> None:
    horizontal = options.is_horizontal
    tops, bottoms = np.zeros(len(slots.names)), np.zeros(len(slots.names))
    is_filled = np.zeros(len(slots.names), dtype=bool)
    for rows in data.panels[panel.name]:
        series = rows.one_row_each("category", centre=options.aggregate, spread=options.errorbars)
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
            (kit.BarLabels(y, options.labels or "even", options.stack),)
            if isinstance(options.labels, str)
            else ()
        )
        panel.marks.append(kit.Bars(series.name, style, at, start, start + y, thickness, horizontal, labels))
        if "low" in series.columns:
            low, high = start + series["low"], start + series["high"]
            panel.marks.append(
                kit.Band(series.name, kit.Style(), at, low, high, whiskers=True, horizontal=horizontal)
            )
        panel.numbers.append(series.numbers("y", "error", "low", "high", "n", at=series.names["category"]))
        if not series.is_named_by("category"):
            panel.add_entry(series.name, style, patch=True)
    if options.stack:
        ends = {"top": tops, "bottom": bottoms} if bottoms.any() else {"top": tops}
        # Where nothing is stacked there is no number, rather than a zero.
        ends = {
            key: np.where(is_filled, kit.stats.without_noise(values), np.nan) for key, values in ends.items()
        }
        panel.numbers.append(kit.Numbers("", ends, kit.Labels.of(slots.names), frozenset(ends), part="stack"))


def _style(options: BarsOptions, data: kit.Dataset, name: str) -> kit.Style:
    if not options.hatch:
        return data.style(name, marker="none")
    hatch = _HATCHES[data.series_names.index(name) % len(_HATCHES)]
    return data.style(name, marker="none", hatch=hatch, edge="#000000")


KIND = kit.Kind(BarsOptions, draw)
