"""What is painted in a frame, and looks like data, but only comments on it."""

from collections import Counter
from itertools import pairwise
from math import dist

from figrepro.extract.model.geometry import EXACT, MEET, Rect, X, Y
from figrepro.extract.model.ink import Shape
from figrepro.extract.model.text import TextLine
from figrepro.extract.model.traces import LeftOut, Trace
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.markers import FoundMarker, find_markers


def without_windows(shapes: list[Shape], frame: Rect, left_out: LeftOut) -> list[Shape]:
    windows = {shape.clip for shape in shapes if _is_in_a_window(shape, frame)}
    kept = [shape for shape in shapes if shape.clip not in windows]
    left_out["shape(s) in an inset that has no ticks"] += len(shapes) - len(kept)
    return kept


def _is_in_a_window(shape: Shape, frame: Rect) -> bool:
    """Clipped to a small part of the frame, and so on a scale of its own."""
    clip = shape.clip
    if clip.width > 0.85 * frame.width or clip.height > 0.85 * frame.height:
        return False
    # cairo clips a shape to just round itself, and Ghostscript a marker to the box of its form.
    snug = shape.box.within(frame).matches(clip, 1.5 + 2 * shape.paint.width)
    # The frame may cut that box short on one side.
    (x, y), reach = shape.box.centre, clip.size / 2
    form = Rect(x - reach, y - reach, x + reach, y + reach).within(frame)
    off_centre = min(dist(shape.box.centre, clip.centre), dist(form.centre, clip.centre))
    stamped = clip.size < 50 and off_centre < 0.2 * shape.box.size
    return not (snug or stamped)


def without_notes(
    shapes: list[Shape], texts: list[TextLine], largest: float, left_out: LeftOut
) -> list[Shape]:
    """Leave out the boxes and arrows of annotations. An arrow's head is at most `largest` across."""
    drawn_for_notes = _backdrops(shapes, texts) | _arrows(shapes, largest, left_out)
    return [shape for shape in shapes if shape not in drawn_for_notes]


def _backdrops(shapes: list[Shape], texts: list[TextLine]) -> set[Shape]:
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
    if head.origin or not 3 <= len(head.points) <= 7 or head.is_level or head.is_rectangle:
        return False
    ends = (shaft.points[0], shaft.points[-1])
    if not any(head.box.holds(end, 0.5 * head.box.size) for end in ends):
        return False
    # A marker is centred on the end of its line; a head is not.
    markers, _ = find_markers([head], head.box.size)
    if not markers:
        return head.paint.color == shaft.paint.stroke or head.paint.stroke == shaft.paint.stroke
    return markers[0].symbol.name.startswith("tri") and min(dist(markers[0].at, end) for end in ends) > MEET


def without_stray_keys(markers: list[FoundMarker], frame: PlotFrame, left_out: LeftOut) -> list[FoundMarker]:
    """Where a symbol is clipped as data is, a stray unclipped copy is the key of a legend or a note."""
    clipping = {
        clip for clip, shape in {m.shapes[0].clip: m.shapes[0] for m in markers}.items() if frame.clips(shape)
    }
    counts = Counter((marker.symbol, marker.shapes[0].clip in clipping) for marker in markers)
    strays = {symbol for symbol, _ in counts if counts[symbol, False] <= min(counts[symbol, True], 3)}
    kept = [marker for marker in markers if marker.symbol not in strays or marker.shapes[0].clip in clipping]
    left_out["marker(s) painted over the chart, as a key is"] += len(markers) - len(kept)
    return kept


def without_pointers(strokes: list[Shape], frame: PlotFrame, left_out: LeftOut) -> list[Shape]:
    """Where data is clipped, a short unclipped stroke is a pointer or a bracket."""
    clipping = any(frame.clips(shape) for shape in frame.content)

    def goes_on(stroke: Shape) -> bool:
        onward = all(b[X] > a[X] for a, b in pairwise(stroke.points))
        return len(stroke.points) > 4 or (len(stroke.points) > 2 and onward and not stroke.curved)

    kept = [
        stroke
        for stroke in strokes
        if (not clipping or frame.clips(stroke) or goes_on(stroke) or stroke.is_level)
        and not _is_bracket(stroke)
    ]
    left_out["pointer(s) or bracket(s)"] += len(strokes) - len(kept)
    return kept


def find_pointers(shapes: list[Shape], traces: list[Trace], frame: PlotFrame) -> list[Shape]:
    """Short strokes that are no part of a series, and so may lead from a note to what it names."""
    data = {point for trace in traces if trace.look.line for point in trace.points}
    strokes = [shape for shape in shapes if len(shape.points) <= 3 and not (shape.is_outline or shape.origin)]
    return [
        stroke
        for stroke in find_markers(strokes, frame.box.size)[1]
        if stroke.box.size < 0.5 * frame.box.size
        and stroke.paint.dash == "solid"
        and not data.issuperset(stroke.points)
        # Error bars are level too, but they are clipped as the data is.
        and not (stroke.is_level and (frame.clips(stroke) or not frame.is_clip))
    ]


def _is_bracket(stroke: Shape) -> bool:
    """Three sides of a rectangle, as are drawn over two bars that differ significantly."""
    if len(stroke.points) != 4:
        return False
    first, middle, last = ((b[X] - a[X], b[Y] - a[Y]) for a, b in pairwise(stroke.points))
    return any(
        max(abs(first[1 - way]), abs(middle[way]), abs(last[1 - way])) < EXACT and first[way] * last[way] < 0
        for way in (X, Y)
    )


def without_rings(traces: list[Trace], left_out: LeftOut) -> list[Trace]:
    """A few large hollow markers that no legend explains single out other points."""
    hollow = (trace for trace in traces if trace.is_scatter and trace.look.paints[0].fill is None)
    usual = max((trace.marker_size for trace in traces if len(trace.points) > 3), default=0)
    large = min(1.8 * usual or 11, 11)
    rings = [
        t for t in hollow if not t.name and len(t.points) <= 3 and t.marker_size > large and len(traces) > 1
    ]
    rings += (trace for trace in traces if trace not in rings and _shades_a_cluster(trace, traces))
    left_out["ring(s) drawn round a point"] += sum(len(ring.points) for ring in rings)
    return [trace for trace in traces if trace not in rings]


def _shades_a_cluster(disc: Trace, traces: list[Trace]) -> bool:
    """One faint disc that no legend explains, with several much smaller points on it."""
    if not disc.is_scatter or len(disc.points) > 1 or disc.look.paints[0].opacity > 0.35:
        return False
    small = (point for t in traces if 0 < t.marker_size < disc.marker_size / 3 for point in t.points)
    covered = sum(dist(point, disc.points[0]) < disc.marker_size / 2 for point in small)
    return covered > 2 and (not disc.name or bool(disc.variant))


def without_letter_markers(texts: list[TextLine], left_out: LeftOut) -> list[TextLine]:
    """R can mark points with letters, whose exact anchors the drawing does not give."""
    counts = Counter(text.words for text in texts if len(text.words) == 1)
    kept = [text for text in texts if counts[text.words] <= 3]
    left_out["letter(s) used as markers"] += len(texts) - len(kept)
    return kept
