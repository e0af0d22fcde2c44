"""Places on an original, in its own unit (points or pixels), from its lower left corner."""

from collections.abc import Iterable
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


class Rect(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @classmethod
    def union(cls, boxes: Iterable["Rect"]) -> "Rect":
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        return cls(min(lefts), min(bottoms), max(rights), max(tops))

    @classmethod
    def spanning(cls, direction: int, along: tuple[float, float], across: tuple[float, float]) -> "Rect":
        """Between two positions in `direction`, and two in the other."""
        return cls.around(zip(*((along, across) if direction == X else (across, along)), strict=True))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.top - self.bottom

    @property
    def size(self) -> float:
        return max(self[2] - self[0], self[3] - self[1])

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

    def grown(self, margin: float) -> "Rect":
        return Rect(self.left - margin, self.bottom - margin, self.right + margin, self.top + margin)

    def within(self, other: "Rect") -> "Rect":
        return Rect(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def holds(self, point: Point, slack: float = EXACT) -> bool:
        return (
            self.left - slack <= point[X] <= self.right + slack
            and self.bottom - slack <= point[Y] <= self.top + slack
        )

    def encloses(self, other: "Rect", slack: float = EXACT) -> bool:
        return self.holds((other.left, other.bottom), slack) and self.holds((other.right, other.top), slack)

    def matches(self, other: "Rect", slack: float) -> bool:
        return abs(self[0] - other[0]) <= slack and all(
            abs(self[end] - other[end]) <= slack for end in (1, 2, 3)
        )

    def gap(self, other: "Rect", direction: int) -> float:
        """The clear distance in one direction; negative where the two overlap."""
        return max(self[direction] - other[direction + 2], other[direction] - self[direction + 2])

    def distance(self, other: "Rect") -> float:
        return hypot(max(self.gap(other, X), 0), max(self.gap(other, Y), 0))
