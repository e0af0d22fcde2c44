"""Turning the marks in one calibrated frame into named series of values."""

from collections import Counter
from dataclasses import replace

from figrepro import limits
from figrepro.errors import listing
from figrepro.extract.axes import Axis
from figrepro.extract.charts import Panel, Row, Series
from figrepro.extract.drawing import UnreadableError, X, Y
from figrepro.extract.fits import is_least_squares, is_straight, separate_fits
from figrepro.extract.frames import Frame
from figrepro.extract.legends import Legend, Look
from figrepro.extract.marks import read_marks
from figrepro.extract.naming import name_from_legend, name_from_notes, name_points, notes_of
from figrepro.extract.printed import compare_labels, compare_slope
from figrepro.extract.rows import bar_rows, bar_thickness, point_rows
from figrepro.extract.text import Text
from figrepro.extract.traces import LeftOut, Rule, Trace


def read_panels(
    frame: Frame,
    axes: tuple[Axis, Axis],
    legends: list[Legend],
    texts: list[Text],
    numbering: dict[Look, int],
) -> list[Panel]:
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
        letters = Counter(text.words for text in texts if len(text.words) == 1)
        left_out["letter(s) used as markers"] += sum(count for count in letters.values() if count > 3)
        texts = [text for text in texts if letters[text.words] <= 3]
    legend, rules = _apply_legends(traces, rules, frame, legends)
    traces = separate_fits([trace for trace in traces if trace.points], frame.box, left_out)
    if rings := [trace for trace in traces if _is_ring(trace) and len(traces) > 1]:
        left_out["ring(s) drawn round a point"] += sum(len(ring.points) for ring in rings)
        traces = [trace for trace in traces if trace not in rings]
    notes = notes_of(texts)
    traces = name_points(traces, notes)
    remarks = []
    nameless = [] if any(trace.name for trace in traces) else [t for t in traces if not t.fitted]
    if crowded := name_from_notes(nameless, notes):
        remarks.append(f"painted alike, so read as one series despite the labels {listing(crowded, 4)}")
    if not any(not trace.fitted for trace in traces):
        raise UnreadableError("; ".join(["no markers, lines or bars", *left_out.sentences()]))
    _name_lone_bars(traces, axes[1 - direction])
    for trace in traces:
        if trace.fitted and trace.band:
            left_out["band(s) round a fitted line"] += 1
            trace.band = {}
    if len(traces) > limits.SERIES.most:
        raise UnreadableError(f"over the limit of {limits.SERIES.wording}")
    names = _distinct_names(traces, numbering)
    if cut := [names[trace] for trace in traces if trace.hidden and not trace.fitted]:
        remarks.append(f"left out what lies beyond the axis limits of {listing(cut, 4)}")

    def panel(own: list[Trace], bar_direction: int | None) -> Panel:
        rows = {
            trace: bar_rows(trace, own, axes, direction) if trace.bars else point_rows(trace, axes)
            for trace in own
        }
        series = [_series(trace, rows[trace], names) for trace in own]
        checks = compare_labels(rows, texts, axes, bar_direction)
        checks += [
            check
            for trace in own
            if trace.fit_of in rows
            and (check := compare_slope(trace.name, names[trace.fit_of], rows[trace.fit_of]))
        ]
        stacked = any(trace.starts for trace in own)
        thickness = bar_thickness(own, axes[1 - direction], direction) if bar_direction is not None else 0
        return Panel(
            frame,
            axes,
            series,
            rules,
            bar_direction,
            stacked,
            thickness,
            legend,
            remarks + left_out.sentences(),
            checks,
        )

    bars, others = [trace for trace in traces if trace.bars], [trace for trace in traces if not trace.bars]
    if direction == X:
        for trace in others:
            left_out["error bar(s) along the other axis"] += len(trace.errors)
            trace.errors = {}
    return [panel(own, way) for own, way in ((bars, direction), (others, None)) if own]


def _apply_legends(
    traces: list[Trace], rules: list[Rule], frame: Frame, legends: list[Legend]
) -> tuple[Legend | None, list[Rule]]:
    """Name from the frame's own legends, or else from the nearest one that explains anything in it."""
    stand_ins = [Trace(Look(line=rule.paint), [], 0) for rule in rules]
    own = [legend for legend in legends if legend.frame is frame]
    outside = [legend for legend in legends if legend.frame is None]
    nearest = sorted(
        (each for each in legends if each not in own), key=lambda each: each.box.distance(frame.box)
    )
    for choice in [own] if own else [outside, *([legend] for legend in nearest)]:
        entries = [entry for legend in choice for entry in legend.entries]
        name_from_legend(traces + stand_ins, entries)
        named = sum(bool(trace.name) for trace in traces)
        # Default colours agree by chance, so another panel's legend must explain most of this one.
        borrowed = any(legend.frame not in (None, frame, frame.host) for legend in choice)
        if named > (max(len(traces) / 2, 1) if borrowed else 0):
            order = [entry.name for entry in entries]
            traces.sort(key=lambda trace: order.index(trace.name) if trace.name in order else len(order))
            names = ["" if trace.variant else trace.name for trace in stand_ins]
            return choice[0], [rule._replace(name=name) for rule, name in zip(rules, names, strict=True)]
        for trace in traces + stand_ins:
            trace.name = trace.variant = ""
    return None, rules


def _is_ring(trace: Trace) -> bool:
    hollow = trace.is_scatter and trace.look.paints[0].fill is None
    return hollow and not trace.name and len(trace.points) <= 3 and trace.marker_size > 11


def _name_lone_bars(traces: list[Trace], axis: Axis) -> None:
    """Bars that each have a colour of their own, and no legend, are named by their labels."""
    bars = [trace for trace in traces if trace.bars]
    labels = [axis.nearest(trace.points[0][axis.direction]).words for trace in bars]
    if 1 < len(set(labels)) == sum(len(trace.bars) for trace in bars) and not any(
        trace.name for trace in bars
    ):
        for trace, label in zip(bars, labels, strict=True):
            trace.name, trace.point_label = label, True


def _distinct_names(traces: list[Trace], numbering: dict[Look, int]) -> dict[Trace, str]:
    names: dict[Trace, str] = {}
    seen: Counter[str] = Counter()
    for trace in sorted(traces, key=lambda trace: trace.fitted):
        name = trace.name
        # A legend may show only the fit, and then its entry names the points too.
        keyed = [
            other
            for other in traces
            if other.name == name and not other.variant and other.fit_of is not trace
        ]
        siblings = {other.variant for other in traces if other.name == name and not other.fitted}
        if trace.fit_of in names and (not name or trace.variant or seen[name]):
            name = f"{names[trace.fit_of]} (fit)"
        elif trace.variant and (keyed or len(siblings) > 1):
            name += f" ({trace.variant})"
        name = name or f"series {numbering.setdefault(trace.look, len(numbering) + 1)}"
        seen[name] += 1
        names[trace] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return names


def _series(trace: Trace, rows: list[Row], names: dict[Trace, str]) -> Series:
    series = Series(
        names[trace], trace.look, trace.marker_size, rows, bool(trace.name), trace.point_label, trace.fitted
    )
    if trace.fit_of in names and is_straight(trace) and is_least_squares(trace, trace.fit_of):
        return replace(series, regression_of=names[trace.fit_of])
    return series
