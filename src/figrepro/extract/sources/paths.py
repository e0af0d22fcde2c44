"""From the operators of a PDF path to points on the page."""

from collections.abc import Iterator
from math import dist, hypot

from playa.content import PathObject, PathSegment
from playa.pdftypes import Matrix

from figrepro.extract.model.geometry import Point


def grain(path: PathObject) -> float:
    """R writes hundredths of a point, and matplotlib millionths. Whole numbers prove nothing."""
    numbers = [number for step in path.raw_segments[:2] for point in step.points for number in point]
    places = next((places for places in (2, 3) if all(round(n, places) == n for n in numbers)), 6)
    return hypot(*path.ctm[:2]) * 0.1**places


def subpaths(steps: list[PathSegment], ctm: Matrix) -> Iterator[tuple[list[Point], bool, bool]]:
    """Each subpath's points on the curve, and whether it is closed and whether it is curved."""
    a, b, c, d, e, f = ctm
    points: list[Point] = []
    closed = curved = False
    for operator, operands in [*steps, PathSegment("m", ((0, 0),))]:
        if operator == "m":
            if len(points) > 1:
                yield _tidied(points, closed, curved)
            points, closed, curved = [], False, False
        if operator == "h":
            closed = True
        else:
            x, y = operands[-1]
            points.append((a * x + c * y + e, b * x + d * y + f))
            curved |= len(operands) > 1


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
