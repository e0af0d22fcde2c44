"""What is painted on a page, as plain data. Lengths are points, from the lower left corner."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from math import hypot
from typing import NamedTuple, TypeAlias

Point: TypeAlias = tuple[float, float]

# Directions index a point, so that one piece of code serves both axes.
X, Y = 0, 1
AXIS_NAMES = "xy"

# Two coordinates this close were the same number before the file rounded them.
EXACT = 0.03
# Marks this close stand for the same value, though they were placed by different sums.
MEET = 0.06
# Parts of a frame this close touch, give or take the width of a line.
TOUCH = 0.7

# Stands for a glyph whose font does not say which character it is.
UNKNOWN = "\ufffd"


class UnreadableError(Exception):
    """Part of a page cannot be read without guessing. The text is the reason, for the user."""


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def union(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def size(self) -> float:
        return max(self.width, self.height)

    @property
    def area(self) -> float:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.bottom + self.top) / 2

    def low(self, direction: int) -> float:
        return self[direction]

    def high(self, direction: int) -> float:
        return self[direction + 2]

    def extent(self, direction: int) -> float:
        return self[direction + 2] - self[direction]

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, point: Point, slack: float = EXACT) -> bool:
        return (
            self.left - slack <= point[X] <= self.right + slack
            and self.bottom - slack <= point[Y] <= self.top + slack
        )

    def encloses(self, other: "Box", slack: float = EXACT) -> bool:
        return self.holds((other.left, other.bottom), slack) and self.holds((other.right, other.top), slack)

    def matches(self, other: "Box", slack: float) -> bool:
        return all(abs(mine - theirs) <= slack for mine, theirs in zip(self, other, strict=True))

    def gap(self, other: "Box", direction: int) -> float:
        """The clear distance in one direction; negative where the two overlap."""
        return max(self[direction] - other[direction + 2], other[direction] - self[direction + 2])

    def distance(self, other: "Box") -> float:
        return hypot(max(self.gap(other, X), 0), max(self.gap(other, Y), 0))


class Paint(NamedTuple):
    """Colours are `#rrggbb`. `dash` and `hatch` are in the spec's own terms."""

    stroke: str | None = None
    fill: str | None = None
    width: float = 0
    dash: str = "solid"
    rhythm: tuple[float, ...] = ()
    opacity: float = 1
    hatch: str = ""

    @property
    def color(self) -> str:
        """The colour that a reader would name: a white fill only makes an outline hollow."""
        if self.fill and (self.fill != "#ffffff" or not self.stroke):
            return self.fill
        return self.stroke or "#000000"


def same_color(one: str | None, other: str | None) -> bool:
    if not (one and other):
        return one == other
    return max(abs(a - b) for a, b in zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)) <= 2


def is_grey(color: str) -> bool:
    channels = bytes.fromhex(color[1:])
    return max(channels) - min(channels) < 24


@dataclass(slots=True, eq=False)
class Shape:
    """One subpath. Those painted together share an `order`, which counts up through the page."""

    points: list[Point]
    closed: bool
    curved: bool
    paint: Paint
    box: Box
    clip: Box
    order: int
    # The step of its coordinates as the file wrote them.
    grain: float = 0
    # Where a reusable symbol was stamped, which is the exact position of a marker.
    origin: Point | None = None

    @property
    def is_segment(self) -> bool:
        return len(self.points) == 2 and not self.curved

    @property
    def is_outline(self) -> bool:
        return len(self.points) > 2 and (self.closed or self.paint.fill is not None)

    @property
    def is_rectangle(self) -> bool:
        if len(self.points) != 4 or self.curved or not self.is_outline:
            return False
        sides = pairwise([*self.points, self.points[0]])
        return all(min(abs(a[X] - b[X]), abs(a[Y] - b[Y])) < EXACT / 3 for a, b in sides)

    @property
    def is_rounded_box(self) -> bool:
        """A rectangle with two or four round corners. The points of an ellipse leave its box's edges."""
        if not (self.curved and self.is_outline and 6 <= len(self.points) <= 10):
            return False
        left, bottom, right, top = self.box
        return all(min(x - left, right - x, y - bottom, top - y) < EXACT / 3 for x, y in self.points)

    @property
    def is_level(self) -> bool:
        return self.runs_along(X) or self.runs_along(Y)

    def runs_along(self, direction: int) -> bool:
        """Whether this is a straight stroke parallel to an axis."""
        return (
            self.paint.stroke is not None
            and self.box.extent(1 - direction) < EXACT / 3 < self.box.extent(direction)
            and not self.is_rectangle
        )


class Glyph(NamedTuple):
    text: str
    origin: Point
    heading: Point
    advance: float
    size: float
    color: str
    font: str
    order: int
    visible: bool
    # Painted on its own, after the rest of its line.
    late: bool = False


class Picture(NamedTuple):
    box: Box
    order: int


@dataclass(frozen=True)
class Drawing:
    box: Box
    shapes: list[Shape]
    glyphs: list[Glyph]
    pictures: list[Picture]
