"""Placing marks along an axis of names."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import ClassVar, Literal

import numpy as np
from pydantic import Field

from figrepro.base.columns import Floats
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.grouping import are_numbers, group_of, own_name
from figrepro.compose.series import Series
from figrepro.scene import Axis
from figrepro.scene.marks import Rule, Style
from figrepro.spec.channels import Categories, Channel
from figrepro.spec.options import SeriesOptions

_LARGE_GROUP = 4  # Categories, from which on a line between groups keeps them from running together.
_DIVIDER = Style("#cccccc", dash="solid", line_width=0.5)


@dataclass(frozen=True)
class Slots:
    """Where one panel's categories, and the series side by side in each, lie on their axis."""

    key: str
    names: tuple[str, ...]
    abreast: Mapping[str, Sequence[str]]  # For each category, the series that share its room, if any do.

    @classmethod
    def of(
        cls, data: Dataset, key: str, *, stacked: bool = False, closed: bool = False
    ) -> dict[str, "Slots"]:
        """Each panel's slots. All list the same categories, and so line up, unless they differ widely.

        A series keeps its place in a category where it has nothing, unless the gaps are `closed`.
        """
        everything = next(iter(data)).names[key].names
        codes = {series: np.flatnonzero(np.bincount(series.names[key].codes)).tolist() for series in data}
        used = {
            panel: Counter(code for series in members for code in codes[series])
            for panel, members in data.panels.items()
        }
        alike = all(2 * len(counts) > len(everything) for counts in used.values())
        crowded = not stacked and any(max(counts.values()) > 1 for counts in used.values())
        slots = {}
        for panel, members in data.panels.items():
            abreast: dict[str, list[str]] = {}
            for series in members if crowded else ():
                for code in codes[series] if closed else used[panel]:
                    abreast.setdefault(everything[code], []).append(series.name)
            names = everything if alike else tuple(everything[code] for code in sorted(used[panel]))
            slots[panel] = cls(key, tuple(dict.fromkeys([*data.placed.get(panel, ()), *names])), abreast)
        return slots

    def sorted_by_mean(self, data: Dataset, key: str, *, descending: bool) -> "Slots":
        """The mean is over all series and panels, so that the panels still line up."""
        if data.placed:  # An earlier layer has settled the order.
            return self
        codes = np.concatenate([series.names[self.key].codes for series in data])
        values = np.concatenate([series[key] for series in data])
        totals, counts = (
            np.bincount(codes, weights) for weights in (np.nan_to_num(values), ~np.isnan(values))
        )
        means = dict(zip(next(iter(data)).names[self.key].names, totals / np.maximum(counts, 1), strict=True))
        names = sorted(self.names, key=lambda name: means.get(name, 0), reverse=descending)
        groups = list(dict.fromkeys(map(group_of, self.names)))
        names.sort(key=lambda name: groups.index(group_of(name)))
        return replace(self, names=tuple(names))

    def axis(self, label: str | None) -> Axis:
        names = tuple(map(own_name, self.names))
        groups = tuple(map(group_of, self.names))
        return Axis(label=label or "", categories=names, groups=groups if any(groups) else ())

    def indices(self, series: Series) -> np.ndarray:
        labels = series.names[self.key]
        index = {name: position for position, name in enumerate(self.names)}
        return np.array([index.get(name, -1) for name in labels.names])[labels.codes]

    def bars(self, series: Series, thickness: float) -> tuple[Floats, float]:
        """The centres of a series' bars, and the thickness of each."""
        indices = self.indices(series)
        if not self.abreast:
            return indices.astype(float), thickness
        share = thickness / max(map(len, self.abreast.values()))
        rows = [self.abreast.get(name, ()) for name in self.names]
        turns = np.array(
            [row.index(series.name) - (len(row) - 1) / 2 if series.name in row else 0 for row in rows]
        )
        return indices + turns[indices] * share, share


class CategoryOptions(SeriesOptions):
    """The keys of a kind that shows values by category, with its series side by side."""

    # Whether categories that are bare numbers, such as doses, get the name of their column.
    names_numbers: ClassVar[bool] = True

    category: Categories = Field(default_factory=Categories)
    y: Channel = Field(description="The value, in either direction")
    direction: Literal["vertical", "horizontal"] = "vertical"
    sort: Literal["ascending", "descending"] | None = Field(default=None, description="By mean value")
    thickness: float = Field(default=0.8, gt=0, le=1)
    close_gaps: bool = Field(default=False, description="Leave no room for a series that a category lacks")

    @property
    def is_horizontal(self) -> bool:
        return self.direction == "horizontal"

    def oriented(self, at: Floats, values: Floats) -> tuple[Floats, Floats]:
        """The x and y of values at those places among the categories."""
        return (values, at) if self.is_horizontal else (at, values)

    def needs_entry(self, series: Series) -> bool:
        """A series named on the axis needs no legend, unless groups repeat it and one is asked for."""
        return bool(self.legend and self.category.group) or not series.is_named_by("category")

    def drawings(
        self, data: Dataset, *, stacked: bool = False, heading: str = ""
    ) -> Iterator[tuple[Drawing, Slots]]:
        """Each panel, empty but for its axes, with its slots."""
        label = self.category.label
        if label is None and self.names_numbers and are_numbers(data.aliases["category"].values()):
            label = data.headings["category"]
        for name, slots in Slots.of(data, "category", stacked=stacked, closed=self.close_gaps).items():
            if self.sort:
                slots = slots.sorted_by_mean(data, "y", descending=self.sort == "descending")
            axes = slots.axis(label), axis(self.y, heading or data.headings["y"])
            panel = Drawing(name, *(axes[::-1] if self.is_horizontal else axes))
            sizes = [len(list(members)) for _, members in groupby(axes[0].groups)]
            if max(sizes, default=0) >= _LARGE_GROUP and not data.placed:
                ends = np.cumsum(sizes[:-1]) - 0.5
                panel.marks += [
                    Rule("", _DIVIDER, "y" if self.is_horizontal else "x", end) for end in ends.tolist()
                ]
            yield panel, slots

    def sheet(self, panels: Sequence[Drawing], *values: str) -> Sheet:
        """`values` names the numbers that lie on the axis of values."""
        return Sheet(panels, values, ()) if self.is_horizontal else Sheet(panels, (), values)
