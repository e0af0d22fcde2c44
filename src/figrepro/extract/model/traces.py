"""A series as it lies on the page, before it has values."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from figrepro.extract.model.geometry import Point, Rect
from figrepro.extract.model.ink import Paint, SeriesLook


@dataclass(eq=False)
class Trace:
    """For bars, `points` are the middles of their ends."""

    look: SeriesLook
    points: list[Point]
    order: int
    marker_size: float = 0
    bars: list[Rect] = field(default_factory=list)
    # For a stacked bar, the position along the value axis where it starts.
    starts: dict[int, float] = field(default_factory=dict)
    errors: dict[int, tuple[float, float]] = field(default_factory=dict)
    band: dict[int, tuple[float, float]] = field(default_factory=dict)
    # Vertices beyond the frame, which tell whether the line is straight but are never data.
    hidden: list[Point] = field(default_factory=list)
    name: str = ""
    # What sets it apart from the legend entry that lent its name, if only their colours agree.
    variant: str = ""
    fitted: bool = False
    fit_of: "Trace | None" = None
    point_label: bool = False

    @property
    def is_scatter(self) -> bool:
        return self.look.symbol is not None and self.look.line is None


class ReadRule(NamedTuple):
    """A line right across the frame, at `position` on the axis that runs in `direction`."""

    direction: int
    position: float
    paint: Paint
    name: str = ""


class LeftOut(Counter[str]):
    """How many of each sort of thing were seen and not read. `(s)` in a key marks its plural."""

    def sentences(self) -> list[str]:
        return [
            f"left out {count:,} {what.replace('(s)', 's' if count > 1 else '')}"
            for what, count in self.items()
            if count
        ]
