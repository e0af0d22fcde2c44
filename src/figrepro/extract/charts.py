"""What extraction finds: figures, their panels, and series of values."""

from dataclasses import dataclass, field
from typing import NamedTuple

from figrepro.extract.axes import Axis
from figrepro.extract.drawing import Box, Point
from figrepro.extract.entries import Look
from figrepro.extract.frames import Frame
from figrepro.extract.legends import Legend
from figrepro.extract.traces import Rule


class Row(NamedTuple):
    """For a bar, `x` is its category. `at` is where the rounded numbers fall on the page."""

    x: float | str
    y: float
    at: Point
    error: tuple[float, float] | None = None
    band: tuple[float, float] | None = None


@dataclass
class Series:
    name: str
    look: Look
    marker_size: float
    rows: list[Row]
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


@dataclass
class Panel:
    frame: Frame
    axes: tuple[Axis, Axis]
    series: list[Series]
    rules: list[Rule]
    legend: Legend | None
    notes: list[str]
    checks: list[str]
    bars: BarLayout | None = None
    name: str = ""
    title: str = ""
    labels: tuple[str, str] = ("", "")


@dataclass
class Figure:
    """One with no panels was skipped, and `skipped` says why."""

    page: int
    number: str | None
    caption: str = ""
    # The clockwise quarter turns that stand it upright, and where it then lies.
    turns: int = 0
    region: Box | None = None
    panels: list[Panel] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    @property
    def heading(self) -> str:
        return f"page {self.page}, figure {self.number}" if self.number else f"page {self.page}"
