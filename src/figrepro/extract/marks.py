"""Sorting what is painted in a frame into series, rules, and what is no data."""

from collections import Counter
from itertools import pairwise
from math import dist
from typing import NamedTuple

from figrepro.extract.axes import Axis
from figrepro.extract.bars import find_bars
from figrepro.extract.drawing import MEET, TOUCH, Box, Shape, X, Y
from figrepro.extract.frames import Frame
from figrepro.extract.lines import add_markers, chain, is_visible, line_trace, take_links
from figrepro.extract.markers import Marker, find_markers
from figrepro.extract.spread import take_bands, take_error_bars
from figrepro.extract.text import Text
from figrepro.extract.traces import LeftOut, Rule, Trace


class Marks(NamedTuple):
    traces: list[Trace]
    rules: list[Rule]
    # The way that bars grow, and error bars run.
    direction: int


def read_marks(
    frame: Frame, shapes: list[Shape], texts: list[Text], axes: tuple[Axis, Axis], left_out: LeftOut
) -> Marks:
    box = frame.box
    magnified = {shape for shape in shapes if _is_in_a_window(shape, box)}
    left_out["shape(s) in an inset that has no ticks"] += len(magnified)
    shapes = [shape for shape in shapes if shape not in magnified]
    bars = find_bars(shapes, box, axes, left_out)
    backdrops = _backdrops(shapes, texts)
    shapes = [shape for shape in shapes if shape not in bars.shapes and shape not in backdrops]
    largest = min(max(0.12 * min(box.width, box.height), 12), 30)
    arrows = _arrows(shapes, largest, left_out)
    markers, rest = find_markers((shape for shape in shapes if shape not in arrows), largest)
    beyond = {marker.at for marker in markers if not is_visible(marker.at, marker.shapes[0], frame)}
    markers = _data_markers(markers, frame, left_out)
    areas = [shape for shape in rest if shape.is_outline and shape.box.area > 0]
    strokes = [shape for shape in rest if shape.paint.stroke and not shape.is_outline and shape.box.size > 0]
    strokes = _without_annotations(strokes, frame, left_out)

    # A lone straight stroke may be a link, an error bar or a rule; a bent one is a line.
    pieces = chain(strokes)
    level = [stroke for line in pieces if _is_ruler_work(line, markers) for stroke in line]
    pieces = [line for line in pieces if not _is_ruler_work(line, markers)]
    lines = [line_trace(line, frame) for line in pieces if len(line) > 1 or not line[0].is_segment]
    hidden = {(round(x, 1), round(y, 1)) for line in lines for x, y in line.hidden}
    left_out["point(s) beyond the axis limits"] += sum(
        (round(x, 1), round(y, 1)) not in hidden for x, y in beyond
    )
    distinct = list({(line.look, *line.points): line for line in lines}.values())
    left_out["exact repeat(s) of a line"] += len(lines) - len(distinct)
    traces = bars.traces + add_markers(distinct, markers, left_out)
    loose = [line[0] for line in pieces if len(line) == 1 and line[0].is_segment]
    direction = bars.direction if bars.traces or axes[Y].scale else X
    used = take_error_bars(traces, level, direction, box, left_out)
    used |= take_links(traces, [stroke for stroke in loose + level if stroke not in used])
    used |= take_bands(traces, areas, box)
    left_out["filled area(s) or other shape(s)"] += sum(area not in used for area in areas)

    rules = []
    for stroke in level:
        way = X if stroke.runs_along(Y) else Y
        if stroke in used:
            continue
        if stroke.box.size > 0.85 * box.extent(1 - way):
            rules.append(Rule(way, stroke.box.low(way), stroke.paint._replace(fill=None)))
        else:
            left_out["short straight stroke(s)"] += 1
    traces += [line_trace([stroke], frame) for stroke in loose if stroke not in used]
    return Marks(sorted(_paired(traces), key=lambda trace: trace.order), rules, direction)


def _is_in_a_window(shape: Shape, frame: Box) -> bool:
    """Clipped to a small part of the frame, and so on a scale of its own. cairo's snug clips are not that."""
    clip = shape.clip
    small = clip.width < 0.85 * frame.width and clip.height < 0.85 * frame.height
    return small and not shape.box.matches(clip, 1.5 + 2 * shape.paint.width)


def _is_level(stroke: Shape) -> bool:
    return stroke.runs_along(X) or stroke.runs_along(Y)


def _is_ruler_work(line: list[Shape], markers: list[Marker]) -> bool:
    """Strokes parallel to the axes, unless they are a series that happens to be flat."""
    if not all(_is_level(piece) for piece in line):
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


def _backdrops(shapes: list[Shape], texts: list[Text]) -> set[Shape]:
    """Boxes painted behind notes."""
    first_lines = {text.order - 1: text for text in texts}
    return {
        shape
        for shape in shapes
        if (text := first_lines.get(shape.order))
        and shape.is_outline
        and not shape.origin
        and shape.box.encloses(text.box, 0.2 * text.size)
    }


def _arrows(shapes: list[Shape], largest: float, left_out: LeftOut) -> set[Shape]:
    """A short stroke, and a head at its end that is painted with it."""
    found: set[Shape] = set()
    for index, shaft in enumerate(shapes):
        if shaft.is_outline or len(shaft.points) > 3 or shaft in found or shaft.origin:
            continue
        heads = [
            head
            for head in shapes[index + 1 : index + 3]
            if head.order - shaft.order <= 2 and head.box.size < largest and _is_arrowhead(head, shaft)
        ]
        if heads:
            found.update([shaft, *heads])
            left_out["arrow(s)"] += 1
    return found


def _is_arrowhead(head: Shape, shaft: Shape) -> bool:
    if head.origin or not 3 <= len(head.points) <= 7 or _is_level(head) or head.is_rectangle:
        return False
    ends = (shaft.points[0], shaft.points[-1])
    if not any(head.box.holds(end, 0.5 * head.box.size) for end in ends):
        return False
    # A marker is centred on the end of its line; a head is not.
    markers, _ = find_markers([head], head.box.size)
    if not markers:
        return head.paint.color == shaft.paint.stroke or head.paint.stroke == shaft.paint.stroke
    return markers[0].symbol.name.startswith("tri") and min(dist(markers[0].at, end) for end in ends) > MEET


def _data_markers(markers: list[Marker], frame: Frame, left_out: LeftOut) -> list[Marker]:
    """Where a symbol is clipped as data is, a stray unclipped copy is the key of a legend or a note."""
    clipping = {
        clip for clip in {marker.shapes[0].clip for marker in markers} if frame.box.encloses(clip, TOUCH)
    }
    counts = Counter((marker.symbol, marker.shapes[0].clip in clipping) for marker in markers)
    strays = {symbol for symbol, _ in counts if counts[symbol, False] <= min(counts[symbol, True], 3)}
    kept = [marker for marker in markers if marker.symbol not in strays or marker.shapes[0].clip in clipping]
    left_out["marker(s) painted over the chart, as a key is"] += len(markers) - len(kept)
    return [marker for marker in kept if is_visible(marker.at, marker.shapes[0], frame)]


def _without_annotations(strokes: list[Shape], frame: Frame, left_out: LeftOut) -> list[Shape]:
    """Where data is clipped, a short unclipped stroke is a pointer or a bracket."""
    if not any(frame.clips(shape) for shape in frame.content):
        return strokes

    def goes_on(stroke: Shape) -> bool:
        onward = all(b[X] > a[X] for a, b in pairwise(stroke.points))
        return len(stroke.points) > 4 or (len(stroke.points) > 2 and onward and not stroke.curved)

    kept = [stroke for stroke in strokes if frame.clips(stroke) or goes_on(stroke) or _is_level(stroke)]
    left_out["pointer(s) or bracket(s)"] += len(strokes) - len(kept)
    return kept
