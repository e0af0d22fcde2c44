"""From the operators of a PDF path to points on the page."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import dist, hypot

from playa.content import PathObject, PathSegment

from figrepro.extract.model.geometry import Point, Rect
from figrepro.extract.model.ink import Paint, Shape

# In points. A closed curve smaller than this is a marker or a letter, and its course is not kept.
_SMALLEST_FIGURE = 14
_STEPS_IN_A_CURVE = 6
_BEZIER_WEIGHTS = [
    ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3)
    for t in (step / _STEPS_IN_A_CURVE for step in range(1, _STEPS_IN_A_CURVE))
]


def grain(path: PathObject) -> float:
    """R writes hundredths of a point, and matplotlib millionths. Whole numbers prove nothing."""
    numbers = [number for step in path.raw_segments[:2] for point in step.points for number in point]
    places = next((places for places in (2, 3) if all(round(n, places) == n for n in numbers)), 6)
    return hypot(*path.ctm[:2]) * 0.1**places


def subpaths(path: PathObject, paint: Paint, clip: Rect, order: int) -> Iterator[Shape]:
    a, b, c, d, e, f = path.ctm
    step = grain(path)
    points: list[Point] = []
    # The control points of the curve that ends at each point, by its index.
    controls: dict[int, list[Point]] = {}
    closed = False
    for operator, operands in [*path.raw_segments, PathSegment("m", ((0, 0),))]:
        if operator == "m":
            if len(points) > 1:
                corners, closed, curved = _tidied(points, closed, bool(controls))
                shape = Shape(corners, closed, curved, paint, Rect.around(corners), clip, order, step)
                if curved and not (closed and shape.box.size < _SMALLEST_FIGURE):
                    shape.bends = _flattened(points, controls)
                yield shape
            points, controls, closed = [], {}, False
        if operator == "h":
            closed = True
            continue
        *handles, end = [(a * x + c * y + e, b * x + d * y + f) for x, y in operands]
        if handles and points:
            # `v` and `y` leave out a control point that lies on an end.
            controls[len(points)] = [points[-1]] * (operator == "v") + handles + [end] * (operator == "y")
        points.append(end)


def _tidied(points: list[Point], closed: bool, curved: bool) -> tuple[list[Point], bool, bool]:
    """A path that ends where it began is closed, and has that point once."""
    if dist(points[0], points[-1]) > 1e-3:
        return points, closed, curved
    if len(points) == 6 and not curved and _is_on_the_way(points[4], points[0], points[1]):
        # LibreOffice starts a rectangle in the middle of a side.
        return points[1:5], True, False
    if curved and len(points) == 3:
        # cairo draws a small circle as two halves.
        (x, y), (far_x, far_y) = points[:2]
        middle_x, middle_y, dx, dy = (x + far_x) / 2, (y + far_y) / 2, (far_x - x) / 2, (far_y - y) / 2
        return (
            [(x, y), (middle_x - dy, middle_y + dx), (far_x, far_y), (middle_x + dy, middle_y - dx)],
            True,
            True,
        )
    flat_rectangle = len(points) == 4 and dist(points[1], points[2]) < 1e-3
    return (points, closed, curved) if len(points) < 4 or flat_rectangle else (points[:-1], True, curved)


def _is_on_the_way(start: Point, point: Point, end: Point) -> bool:
    return dist(start, point) + dist(point, end) - dist(start, end) < 1e-6


def _flattened(points: list[Point], controls: dict[int, list[Point]]) -> list[Point]:
    course = points[:1]
    for index, (start, end) in enumerate(pairwise(points), 1):
        if index in controls:
            xs, ys = zip(start, *controls[index], end, strict=True)
            course += ((_weighted(weights, xs), _weighted(weights, ys)) for weights in _BEZIER_WEIGHTS)
        course.append(end)
    return course


def _weighted(weights: Sequence[float], values: Sequence[float]) -> float:
    return sum(weight * value for weight, value in zip(weights, values, strict=True))
