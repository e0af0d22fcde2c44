"""Turning the marks in one calibrated frame into named series of values."""

from collections import defaultdict

from figrepro.base import limits
from figrepro.base.errors import listing
from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.errors import UnreadableError
from figrepro.extract.model.figure import BarLayout, Datum, FrameStyle, ReadLegend, ReadPanel, ReadSeries
from figrepro.extract.model.geometry import TOUCH, X, Y
from figrepro.extract.model.ink import SeriesLook
from figrepro.extract.model.text import TextLine
from figrepro.extract.model.traces import LeftOut, Trace
from figrepro.extract.naming.by_legend import name_from_legends
from figrepro.extract.naming.by_text import distinct_names, name_from_text, name_rules
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.legends import FoundLegend
from figrepro.extract.readers.annotations import find_pointers, without_letter_markers, without_rings
from figrepro.extract.readers.fits import is_least_squares, is_straight, separate_fits
from figrepro.extract.readers.marks import read_marks
from figrepro.extract.readers.values import bar_rows, bar_thickness, point_rows
from figrepro.extract.verify.printed_numbers import compare_labels, compare_slopes


def read_panels(
    frame: PlotFrame,
    axes: tuple[ReadAxis, ReadAxis],
    legends: list[FoundLegend],
    texts: list[TextLine],
    numbering: dict[SeriesLook, int],
) -> list[ReadPanel]:
    """One panel, or two where bars and lines share the frame, as no kind of spec draws both.

    `numbering` gives a series with no name the same number in every panel of a figure.
    """
    if not (axes[X].scale or axes[Y].scale):
        raise UnreadableError("neither axis is a linear or log scale of numbers")
    left_out = LeftOut()
    keys = {shape for legend in legends for shape in legend.shapes}
    shapes = [shape for shape in frame.content if shape not in keys]
    traces, rules, direction = read_marks(frame, shapes, texts, axes, left_out)
    if not any(trace.bars for trace in traces):
        texts = without_letter_markers(texts, left_out)
    legend, rules = name_from_legends(traces, rules, frame, legends)
    keyed = {trace for trace in traces if trace.name}
    traces = without_rings(separate_fits(traces, frame.box, left_out), left_out)
    if all(trace.fitted for trace in traces):
        raise UnreadableError("; ".join(["no markers, lines or bars", *left_out.sentences()]))
    traces, crowded = name_from_text(
        traces, texts, find_pointers(shapes, traces, frame), rules, axes[1 - direction]
    )
    if len(traces) > limits.SERIES.most:
        raise UnreadableError(f"over the limit of {limits.SERIES.wording}")
    rules = name_rules(rules, texts, traces)
    names = distinct_names(traces, numbering)
    notes = _notes(traces, names, crowded) + left_out.sentences()

    unlisted = _unlisted(names, keyed) if legend else set()

    read_legend = _read_legend(legend, frame) if legend else None
    panels = []
    if bars := [trace for trace in traces if trace.bars]:
        # A spec stacks its series in order, and ggplot2's legend lists them from the top down.
        if len(bars[0].starts) / len(bars[0].bars) > len(bars[-1].starts) / len(bars[-1].bars):
            bars.reverse()
        rows = {trace: bar_rows(trace, bars, axes, direction) for trace in bars}
        stacked = any(trace.starts for trace in bars)
        if stacked and _has_stacks_abreast(rows, direction):
            stacked = False
            notes.append("several stacks share a label, so the spec draws their parts side by side")
        layout = BarLayout(direction, stacked, bar_thickness(bars, axes[1 - direction], direction))
        checks = compare_labels(rows, texts, axes, direction)
        panels.append(
            ReadPanel(
                frame.box, axes, _series(rows, names, unlisted), rules, read_legend, notes, checks, layout
            )
        )
    if rows := {trace: point_rows(trace, axes) for trace in traces if not trace.bars}:
        checks = compare_labels(rows, texts, axes, None) + compare_slopes(rows, names)
        panels.append(
            ReadPanel(frame.box, axes, _series(rows, names, unlisted), rules, read_legend, notes, checks)
        )
    for panel in panels:
        panel.style, panel.host = _frame_style(frame, axes), frame.host.box if frame.host else None
    return panels


def _read_legend(legend: FoundLegend, frame: PlotFrame) -> ReadLegend:
    names, inside = [entry.name for entry in legend.entries], legend.frame.box if legend.frame else None
    return ReadLegend(legend.box, names, inside, legend.title, legend.framed, legend.is_foreign_to(frame))


def _frame_style(frame: PlotFrame, axes: tuple[ReadAxis, ReadAxis]) -> FrameStyle:
    ticks = frame.rulings[Y].sides[0].ticks
    inward = bool(ticks) and ticks[0].box.centre[X] > frame.box.left + 0.1
    grid_x, grid_y = (ruling.grid[-1].paint if ruling.grid else None for ruling in frame.rulings)
    minor_x, minor_y = (len(frame.rulings[way].positions) > len(axes[way].ticks) for way in (X, Y))
    return FrameStyle(frame.boxed, inward, (grid_x, grid_y), (minor_x, minor_y))


def _has_stacks_abreast(rows: dict[Trace, list[Datum]], direction: int) -> bool:
    places = defaultdict(list)
    for row in (row for own in rows.values() for row in own):
        places[row.x].append(row.at[1 - direction])
    return any(max(column) - min(column) > TOUCH for column in places.values())


def _notes(traces: list[Trace], names: dict[Trace, str], crowded: list[str]) -> list[str]:
    notes = []
    if crowded:
        notes.append(f"painted alike, so read as one series despite the labels {listing(crowded, 4)}")
    if cut := [names[trace] for trace in traces if trace.hidden and not trace.fitted]:
        notes.append(f"left out what lies beyond the axis limits of {listing(cut, 4)}")
    return notes


def _unlisted(names: dict[Trace, str], keyed: set[Trace]) -> set[Trace]:
    """Of the series that one entry names, the one with its very name stands for it."""
    exact = {trace.name for trace in keyed if names.get(trace) == trace.name}
    return {t for t, name in names.items() if name not in exact and (t not in keyed or t.name in exact)}


def _series(
    rows: dict[Trace, list[Datum]], names: dict[Trace, str], unlisted: set[Trace]
) -> list[ReadSeries]:
    found = []
    for trace, own in rows.items():
        series = ReadSeries(names[trace], trace.look, trace.marker_size, own, bool(trace.name))
        series.listed = trace not in unlisted
        series.point_label, series.fitted = trace.point_label, trace.fitted
        if trace.fit_of in names and is_straight(trace) and is_least_squares(trace, trace.fit_of):
            series.regression_of = names[trace.fit_of]
        found.append(series)
    return found
