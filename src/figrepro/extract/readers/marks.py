"""Sorting what is painted in a frame into series, rules, and what is no data."""

from math import dist
from typing import NamedTuple

from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.geometry import MEET, Rect, X, Y
from figrepro.extract.model.ink import Shape
from figrepro.extract.model.text import TextLine
from figrepro.extract.model.traces import LeftOut, ReadRule, Trace
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.markers import FoundMarker, find_markers
from figrepro.extract.readers.annotations import (
    without_notes,
    without_pointers,
    without_stray_keys,
    without_windows,
)
from figrepro.extract.readers.bars import find_bars
from figrepro.extract.readers.false_bars import without_false_bars
from figrepro.extract.readers.lines import add_markers, chain, is_visible, line_trace, take_links
from figrepro.extract.readers.shadows import without_effects
from figrepro.extract.readers.spread import take_bands, take_error_bars


class FoundMarks(NamedTuple):
    traces: list[Trace]
    rules: list[ReadRule]
    # The way that bars grow, and error bars run.
    direction: int


def read_marks(
    frame: PlotFrame,
    shapes: list[Shape],
    texts: list[TextLine],
    axes: tuple[ReadAxis, ReadAxis],
    left_out: LeftOut,
) -> FoundMarks:
    box = frame.box
    largest = min(max(0.12 * min(box.width, box.height), 12), 30)
    shapes = without_effects(without_windows(shapes, box, left_out), left_out)
    bars = without_false_bars(find_bars(shapes, frame, axes, left_out), shapes, texts, left_out)
    shapes = without_notes([shape for shape in shapes if shape not in bars.shapes], texts, largest, left_out)
    markers, rest = find_markers(shapes, largest)
    markers = without_stray_keys(markers, frame, left_out)
    areas = [shape for shape in rest if shape.is_outline and shape.box.area > 0]
    strokes = [shape for shape in rest if shape.paint.stroke and not shape.is_outline and shape.box.size > 0]

    # A bent stroke is a line. A straight one may be a link, an error bar or a rule, and waits for the points.
    bent: list[Trace] = []
    level: list[Shape] = []
    slanted: list[Shape] = []
    for pieces in chain(without_pointers(strokes, frame, left_out)):
        if _is_ruler_work(pieces, markers):
            level += pieces
        elif len(pieces) == 1 and pieces[0].is_segment:
            slanted += pieces
        else:
            bent.append(line_trace(pieces, frame))
    lines = list({(line.look, *line.points): line for line in bent}.values())
    left_out["exact repeat(s) of a line"] += len(bent) - len(lines)
    traces = bars.traces + add_markers(lines, _visible(markers, lines, frame, left_out), box, left_out)

    direction = bars.direction if bars.traces or axes[Y].scale else X
    used = take_error_bars(traces, level, direction, box, left_out)
    used |= take_links(traces, [stroke for stroke in slanted + level if stroke not in used])
    used |= take_bands(traces, areas, box)
    left_out["filled area(s) or other shape(s)"] += sum(area not in used for area in areas)
    rules = _rules([stroke for stroke in level if stroke not in used], box, axes, left_out)
    traces += [line_trace([stroke], frame) for stroke in slanted if stroke not in used]
    return FoundMarks(sorted(_paired(traces), key=lambda trace: trace.order), rules, direction)


def _visible(
    markers: list[FoundMarker], lines: list[Trace], frame: PlotFrame, left_out: LeftOut
) -> list[FoundMarker]:
    """Those on a line are not counted here: the line is reported as cut."""
    on_lines = {(round(x, 1), round(y, 1)) for line in lines for x, y in line.hidden}
    visible = []
    for marker in markers:
        if is_visible(marker.at, marker.shapes[0], frame):
            visible.append(marker)
        elif (round(marker.at[X], 1), round(marker.at[Y], 1)) not in on_lines:
            left_out["point(s) beyond the axis limits"] += 1
    return visible


def _rules(
    strokes: list[Shape], frame: Rect, axes: tuple[ReadAxis, ReadAxis], left_out: LeftOut
) -> list[ReadRule]:
    rules = []
    for stroke in strokes:
        way = X if stroke.runs_along(Y) else Y
        if stroke.box.size < 0.85 * frame.extent(1 - way):
            left_out["short straight stroke(s)"] += 1
        elif axes[way].scale:
            rules.append(ReadRule(way, stroke.box.low(way), stroke.paint._replace(fill=None)))
        else:
            left_out["line(s) between categories"] += 1
    return rules


def _is_ruler_work(line: list[Shape], markers: list[FoundMarker]) -> bool:
    """Strokes parallel to the axes, unless they are a series that happens to be flat."""
    if not all(piece.is_level for piece in line):
        return False
    vertices = line[0].points
    flat = len(line) == 1 and len(vertices) > 2 and line[0].runs_along(X)
    return not (flat and (len(vertices) > 3 or any(dist(m.at, vertices[-1]) < MEET for m in markers)))


def _paired(traces: list[Trace]) -> list[Trace]:
    """Join a line of one stroke to the markers at its two ends."""
    pairs = {
        (trace.look.color, *trace.points): trace
        for trace in traces
        if trace.is_scatter and len(trace.points) == 2
    }
    kept = []
    for trace in traces:
        ends = [
            pair
            for (color, *_), pair in pairs.items()
            if not trace.look.symbol and color == trace.look.color and len(trace.points) == 2
            if max(map(dist, pair.points, trace.points)) < MEET
        ]
        if ends:
            ends[0].look = ends[0].look._replace(line=trace.look.line)
        else:
            kept.append(trace)
    return kept
