"""The few primitives that every kind is drawn with. Positions are in data units."""

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Literal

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
    role: Literal[
        "", "fit", "fitted points", "fitted cloud", "close points", "many stars", "bare curve", "highlight"
    ] = field(default="", compare=False)

    def paler(self, strength: float) -> "Style":
        """With the opaque colour that its own has at that opacity on white paper."""
        return replace(self, color=tint(self.color, strength))


@dataclass(frozen=True, eq=False)
class Mark:
    series: str
    style: Style


@dataclass(frozen=True, eq=False)
class Points(Mark):
    x: Floats
    y: Floats
    sizes: Floats | None = None  # Each marker's diameter, in points.
    shades: Floats | None = None  # Values on the colour bar, in place of the style's colour.


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """Points joined in the order given. NaN leaves a gap."""

    x: Floats
    y: Floats
    sparse_markers: bool = False  # Mark only a few points, enough to tell a dense curve by.
    _: KW_ONLY
    steps: Literal["", "after", "before", "middle"] = ""  # Where, from each point, its level holds.
    shades: Floats | None = None


@dataclass(frozen=True, eq=False)
class Extension(Line):
    """A line whose first `in_view` points must be seen. The rest run on as far as the panel happens to."""

    in_view: int = 0


@dataclass(frozen=True, eq=False)
class Band(Mark):
    """The range from `low` to `high` at each position: filled, or as error bars."""

    at: Floats
    low: Floats
    high: Floats
    whiskers: bool = False
    horizontal: bool = False
    grounded: bool = False  # It stands on zero, as bars do.
    smoothed: tuple[Floats, Floats] | None = None  # Drawn in place of `low` and `high`.


@dataclass(frozen=True, eq=False)
class Beyond(Mark):
    """The part of the panel between a frontier, in the order of x, and the corner that it faces."""

    x: Floats
    y: Floats
    corner: str  # Such as `upper left`, for more y and less x.


@dataclass(frozen=True, eq=False)
class BarLabels:
    """A number on each bar. One that is too big for its segment moves past the end, written as `moved`."""

    values: Floats
    format: str = ""  # `even` gives all of a panel's labels the same decimals.
    inside: bool = False
    color: str | None = None  # None is black or white, whichever shows better.
    moved: str = "{}"
    decimals: int | None = None  # Those that the values were typed with.


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    at: Floats
    start: Floats
    end: Floats
    thickness: float = 0.8
    horizontal: bool = False
    labels: tuple[BarLabels, ...] = ()
    grounded: bool = True  # False for a box, which does not stand on zero.
    shades: Floats | None = None


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A line across the whole panel, at `value` on `axis`."""

    axis: Literal["x", "y"]
    value: float
    label: str = ""


@dataclass(frozen=True, eq=False)
class Notes(Mark):
    """Text to be placed near each point, clear of everything else."""

    x: Floats
    y: Floats
    texts: tuple[str, ...]
    bold: frozenset[str] = frozenset()  # The texts of points that stand out.


@dataclass(frozen=True, eq=False)
class Cells(Mark):
    """A grid coloured by the Scene's colour bar; `values[row, column]` is centred at (column, row)."""

    values: Floats
    format: str = ""
    labelled: bool | None = None  # None prints the values if they fit.
    decimals: int | None = None
    border: str | None = None  # The colour of lines between the cells.
    hatches_absent: bool = True
