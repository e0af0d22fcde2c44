"""What extraction finds: figures, their panels, and series of values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.geometry import Point, Rect
from figrepro.extract.model.ink import Paint, SeriesLook
from figrepro.extract.model.traces import ReadRule


class Datum(NamedTuple):
    """For a bar, `x` is its category. `at` is where the rounded numbers fall on the page."""

    x: float | str
    y: float
    at: Point
    error: tuple[float, float] | None = None
    band: tuple[float, float] | None = None


@dataclass
class ReadSeries:
    name: str
    look: SeriesLook
    marker_size: float
    rows: list[Datum]
    # False where the name is only a number that we gave it.
    named: bool
    # False where the chart has a legend that does not list it.
    listed: bool = True
    point_label: bool = False
    fitted: bool = False
    # The series of which this is the least-squares line.
    regression_of: str | None = None


class BarLayout(NamedTuple):
    # The way that the bars grow.
    direction: int
    stacked: bool
    # The share of a category's room that its bars take.
    thickness: float


@dataclass(frozen=True)
class FrameStyle:
    """How a frame is drawn, which bears on no value."""

    boxed: bool = False
    ticks_inward: bool = False
    # Each by the direction of its axis.
    grids: tuple[Paint | None, Paint | None] = (None, None)
    minor_ticks: tuple[bool, bool] = (False, False)


@dataclass(frozen=True)
class ReadLegend:
    box: Rect
    names: list[str]
    # The frame that it lies in, if any.
    inside: Rect | None = None
    title: str = ""
    framed: bool = False
    # Whether it belongs to another panel, whose series are painted alike.
    borrowed: bool = False


@dataclass(eq=False)
class ReadPanel:
    box: Rect
    axes: tuple[ReadAxis, ReadAxis]
    series: list[ReadSeries]
    rules: list[ReadRule]
    legend: ReadLegend | None
    notes: list[str]
    checks: list[str]
    bars: BarLayout | None = None
    name: str = ""
    title: str = ""
    labels: tuple[str, str] = ("", "")
    style: FrameStyle = field(default_factory=FrameStyle)
    # The frame that this one is an inset of.
    host: Rect | None = None


@dataclass
class ReadFigure:
    """One with no panels was skipped, and `skipped` says why."""

    page: int
    number: str | None
    caption: str = ""
    # The clockwise quarter turns that stand it upright, and where it then lies.
    turns: int = 0
    region: Rect | None = None
    panels: list[ReadPanel] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"page {self.page}, figure {self.number}" if self.number else f"page {self.page}"
