"""Drawings whose parts would pass for points, lines or bars, and give wrong numbers if they did."""

from collections import Counter
from itertools import pairwise
from math import dist

from figrepro.extract.model.errors import UnreadableError
from figrepro.extract.model.geometry import MEET, TOUCH, Rect, X, Y
from figrepro.extract.model.ink import Shape
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.index import PlaceIndex
from figrepro.extract.page.markers import find_markers


def refuse_lookalikes(frame: PlotFrame) -> None:
    shapes = frame.content
    if _has_break_marks(frame, shapes):
        raise UnreadableError("a broken axis")
    if _are_contours(
        [shape for shape in shapes if len(shape.points) > 4 and not shape.paint.fill], frame.box
    ):
        raise UnreadableError("a contour plot: its lines are levels, not series")
    outlines = [shape for shape in shapes if shape.is_outline and not shape.curved and not shape.origin]
    if not outlines:
        return
    if _is_tiled([shape.box for shape in outlines if shape.is_rectangle], frame.box):
        raise UnreadableError("a heat map: its values are colours")
    for direction in (X, Y):
        along, across = (
            PlaceIndex(s for s in shapes if s.runs_along(way)) for way in (direction, 1 - direction)
        )
        if along.all and any(_is_box(shape.box, direction, along, across) for shape in outlines):
            raise UnreadableError("a box plot: its quartiles are not points")
        if any(_is_violin(shape, direction) for shape in outlines):
            raise UnreadableError("a violin plot: its outlines are not points")


def _has_break_marks(frame: PlotFrame, shapes: list[Shape]) -> bool:
    """Short slashes through a spine."""
    box = frame.box
    slashes = [
        shape
        for shape in find_markers((shape for shape in shapes if shape.is_segment), box.size)[1]
        if shape.paint.stroke
        and not frame.clips(shape)
        and min(shape.box.width, shape.box.height) > 0.3
        and shape.box.size < 0.15 * box.size
        and box.holds(shape.box.centre, TOUCH)
        and not box.holds(shape.box.centre, -TOUCH)
        and not box.encloses(shape.box)
    ]
    # Without a box there is one spine to cut, at its end.
    corners = [(x, y) for x in (box.left, box.right) for y in (box.bottom, box.top)]
    return len(slashes) > 1 or any(dist(s.box.centre, corner) < MEET for s in slashes for corner in corners)


def _are_contours(lines: list[Shape], frame: Rect) -> bool:
    """Lines that turn back: many in one colour, or loops and lines from edge to edge in several."""
    winding = [
        line for line in lines if not line.curved and line.box.size > 0.1 * frame.size and _turns_back(line)
    ]
    whole = [w for w in winding if w.closed or not any(frame.holds(w.points[end], -TOUCH) for end in (0, -1))]
    alike = max(Counter(line.paint for line in winding if len(line.points) > 10).values(), default=0)
    return len({line.paint.stroke for line in whole}) > 2 or alike > 4


def _turns_back(line: Shape) -> bool:
    steps = [b[X] - a[X] for a, b in pairwise(line.points)]
    return abs(sum(steps)) < 0.7 * sum(map(abs, steps))


def _is_tiled(cells: list[Rect], frame: Rect) -> bool:
    """Rectangles in rows and columns that cover much of the frame. Stacked bars share no rows."""
    columns, rows = ({(round(cell.low(way)), round(cell.high(way))) for cell in cells} for way in (X, Y))
    in_a_grid = min(len(columns), len(rows)) > 1 and len(cells) >= max(0.45 * len(columns) * len(rows), 6)
    even = all(
        max(c.extent(way) for c in cells) < 2.1 * min(c.extent(way) for c in cells) for way in (X, Y) if cells
    )
    return (
        in_a_grid
        and even
        and len(rows) < len(cells) > len(columns)
        and sum(c.area for c in cells) > 0.35 * frame.area
    )


def _is_box(box: Rect, direction: int, along: PlaceIndex[Shape], across: PlaceIndex[Shape]) -> bool:
    """A whisker stops at the box, where an error bar would go on into its bar; and a median crosses it."""
    side = 1 - direction
    middle, low, high = box.centre[side], box.low(direction), box.high(direction)
    centred = [s.box for s in along.touching(box.grown(MEET)) if abs(s.box.low(side) - middle) < MEET]
    ends = [(stroke.low(direction), stroke.high(direction)) for stroke in centred]
    whiskers = [end for end in ends if abs(end[1] - low) < MEET or abs(end[0] - high) < MEET]
    if not whiskers or any(start < high - MEET and end > low + MEET for start, end in ends):
        return False
    return any(
        abs(stroke.box.centre[side] - middle) < MEET
        and 0.45 * box.extent(side) < stroke.box.extent(side) < 1.05 * box.extent(side)
        and low + MEET < stroke.box.low(direction) < high - MEET
        for stroke in across.touching(box)
    )


def _is_violin(shape: Shape, direction: int) -> bool:
    side = 1 - direction
    if len(shape.points) < 40 or shape.box.extent(direction) < 15:
        return False
    middle = shape.box.centre[side]
    places = {(round(point[direction], 1), round(point[side] - middle, 1)) for point in shape.points}
    mirrored = sum((along, -out) in places for along, out in places)
    return mirrored > 0.7 * len(places) and len({abs(out) for _, out in places}) > 8
