"""The few primitives that every kind is drawn with. Positions are in data units."""

from dataclasses import dataclass, field, replace
from typing import Literal, TypeAlias

from figrepro.base.columns import Floats
from figrepro.scene.colors import tint


@dataclass(frozen=True)
class Style:
    """How a mark looks. A size left as None follows the font size, and so the venue."""

    color: str = "#000000"
    marker: str = "none"
    dash: str = "none"
    hatch: str = ""
    edge: str | None = None
    hollow: bool = False
    opacity: float = 1
    line_width: float | None = None
    marker_size: float | None = None
    layer: int = 0
    # The fields that the spec set. Layout may improve on the others, which fails no baseline.
    stated: frozenset[str] = field(default=frozenset(), compare=False)
    # What the mark is for, by which layout improves on them.
    role: Literal["", "fit", "fitted points"] = field(default="", compare=False)

    def paler(self, strength: float) -> "Style":
        """With the opaque colour that its own has at that opacity on white paper."""
        return replace(self, color=tint(self.color, strength))


@dataclass(frozen=True, eq=False)
class _Mark:
    series: str
    style: Style


@dataclass(frozen=True, eq=False)
class Points(_Mark):
    x: Floats
    y: Floats
    sizes: Floats | None = None  # Each marker's diameter, in points.


@dataclass(frozen=True, eq=False)
class Line(_Mark):
    """Points joined in the order given. NaN leaves a gap."""

    x: Floats
    y: Floats
    sparse_markers: bool = False  # Mark only a few points, enough to tell a dense curve by.


@dataclass(frozen=True, eq=False)
class Extension(Line):
    """A line whose first `in_view` points must be seen. The rest run on as far as the panel happens to."""

    in_view: int = 0


@dataclass(frozen=True, eq=False)
class Band(_Mark):
    """The range from `low` to `high` at each position: filled, or as error bars."""

    at: Floats
    low: Floats
    high: Floats
    whiskers: bool = False
    horizontal: bool = False


@dataclass(frozen=True, eq=False)
class BarLabels:
    """A number on each bar. One that is too big for its segment moves past the end, written as `moved`."""

    values: Floats
    format: str = ""  # `even` gives all of a panel's labels the same decimals.
    inside: bool = False
    color: str | None = None  # None is black or white, whichever shows better.
    moved: str = "{}"


@dataclass(frozen=True, eq=False)
class Bars(_Mark):
    at: Floats
    start: Floats
    end: Floats
    thickness: float = 0.8
    horizontal: bool = False
    labels: tuple[BarLabels, ...] = ()


@dataclass(frozen=True, eq=False)
class Rule(_Mark):
    """A line across the whole panel, at `value` on `axis`."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""


@dataclass(frozen=True, eq=False)
class Notes(_Mark):
    """Text to be placed near each point, clear of everything else."""

    x: Floats
    y: Floats
    texts: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Cells(_Mark):
    """A grid coloured by the Scene's colour bar; `values[row, column]` is centred at (column, row)."""

    values: Floats
    format: str = ""
    labelled: bool | None = None  # None prints the values if they fit.


Mark: TypeAlias = Points | Line | Band | Bars | Rule | Notes | Cells
