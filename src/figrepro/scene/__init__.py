"""A figure as a value: frozen, plain data in data units, which everything but the kinds only reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from figrepro.base.columns import Floats, Labels, Origins
from figrepro.base.errors import Place
from figrepro.scene.marks import Mark, Style
from figrepro.scene.text import exact
from figrepro.scene.venues import Venue

Scale = Literal["linear", "log", "log2"]


@dataclass(frozen=True, eq=False)
class Numbers:
    """Some of one series' numbers, read or derived: a row for each `at`, a column for each name."""

    series: str
    columns: Mapping[str, Floats]
    at: Labels | None = None  # None stands for the `x` column.
    derived: frozenset[str] = frozenset()
    origins: Origins | None = None
    provenance: Labels | None = None
    part: str = ""  # Tells apart the blocks of one series, such as its points and its fit.

    @classmethod
    def summary(cls, series: str, part: str, values: Mapping[str, float]) -> "Numbers":
        """Derived numbers that describe a whole series, such as a slope."""
        columns = {name: np.array([value], dtype=float) for name, value in values.items()}
        return cls(series, columns, Labels.repeat("", 1), frozenset(values), part=part)

    def __len__(self) -> int:
        return len(next(iter(self.columns.values())))

    def at_text(self, row: int) -> str:
        return exact(self.columns["x"][row]) if self.at is None else self.at[row]

    def source(self, name: str, row: int) -> Place | None:
        return None if name in self.derived or self.origins is None else self.origins[row]

    def provenance_of(self, name: str, row: int) -> str:
        if name in self.derived:
            return "derived"
        return "" if self.provenance is None else self.provenance[row]


@dataclass(frozen=True)
class Axis:
    """What was asked of an axis. Whatever is left open is settled when the figure is laid out."""

    label: str = ""
    scale: Scale = "linear"
    limits: tuple[float | None, float | None] = (None, None)
    ticks: tuple[float, ...] | None = None
    tick_labels: tuple[str, ...] | None = None
    format: str = ""
    minor_ticks: bool | None = None
    categories: tuple[str, ...] = ()  # Placed at 0, 1, 2, …; from the top on a y axis.


@dataclass(frozen=True)
class Entry:
    """One row of a legend."""

    series: str
    label: str
    style: Style
    patch: bool = False
    # What `label` was made from, if it shows computed numbers: a new slope is then no change of wording.
    template: str | None = None


@dataclass(frozen=True)
class Legend:
    position: str = "auto"
    columns: int | None = None
    frame: bool = False
    at: tuple[float, float] | None = None
    title: str = ""


@dataclass(frozen=True, eq=False)
class Panel:
    name: str
    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    numbers: tuple[Numbers, ...]
    entries: tuple[Entry, ...] = ()
    title: str = ""
    legend_position: str | None = None


@dataclass(frozen=True)
class ColorBar:
    axis: Axis
    colors: str


@dataclass(frozen=True)
class Arrangement:
    columns: int | None = None
    share: str = "none"
    repeat_labels: bool = False


@dataclass(frozen=True)
class Look:
    grid: str = "none"
    grid_dash: str = "solid"
    grid_color: str = "#e0e0e0"
    frame: str = "open"
    tick_direction: str = "out"


@dataclass(frozen=True)
class Page:
    """The size of the figure and of its text, in PDF points."""

    venue: Venue
    width: float
    height: float | None
    font: str
    font_size: float
    small_font_size: float
    dpi: int = 300
    height_gives_way: bool = False  # The height was meant for another venue: grow if it is too small.


@dataclass(frozen=True, eq=False)
class Scene:
    kind: str
    panels: tuple[Panel, ...]
    page: Page
    series: tuple[str, ...] = ()
    title: str = ""
    legend: Legend = field(default_factory=Legend)
    arrangement: Arrangement = field(default_factory=Arrangement)
    look: Look = field(default_factory=Look)
    color_bar: ColorBar | None = None

    def numbers(self) -> Iterator[tuple[str, Numbers]]:
        """Every block of numbers, with the name of its panel."""
        return ((panel.name, block) for panel in self.panels for block in panel.numbers)

    def entries(self) -> list[Entry]:
        """The panels' legend entries, once each, in the order of the series."""
        rank = {name: index for index, name in enumerate(self.series)}
        distinct: dict[tuple[str, str], Entry] = {}
        for panel in self.panels:
            for entry in panel.entries:
                distinct.setdefault((entry.series, entry.label), entry)
        return sorted(distinct.values(), key=lambda entry: rank.get(entry.series, len(rank)))
