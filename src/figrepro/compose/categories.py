"""Placing bars along an axis of names."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from figrepro.base.columns import Floats
from figrepro.compose.dataset import Dataset
from figrepro.compose.series import Series
from figrepro.scene import Axis


@dataclass(frozen=True)
class Slots:
    """Where one panel's categories, and the series side by side in each, lie on their axis."""

    key: str
    names: tuple[str, ...]
    abreast: tuple[str, ...]  # The series that share each category's room; empty if they need not.

    @classmethod
    def of(cls, data: Dataset, key: str, *, stacked: bool = False) -> dict[str, "Slots"]:
        """Each panel's slots. All list the same categories, and so line up, unless they differ widely."""
        everything = next(iter(data)).names[key].names
        used = {
            panel: Counter(code for series in members for code in np.unique(series.names[key].codes).tolist())
            for panel, members in data.panels.items()
        }
        alike = all(2 * len(counts) > len(everything) for counts in used.values())
        crowded = not stacked and any(max(counts.values()) > 1 for counts in used.values())
        return {
            panel: cls(
                key,
                everything if alike else tuple(everything[code] for code in sorted(used[panel])),
                tuple(series.name for series in members) if crowded else (),
            )
            for panel, members in data.panels.items()
        }

    def sorted_by_mean(self, data: Dataset, key: str, *, descending: bool) -> "Slots":
        """The mean is over all series and panels, so that the panels still line up."""
        codes = np.concatenate([series.names[self.key].codes for series in data])
        values = np.concatenate([series[key] for series in data])
        totals, counts = (
            np.bincount(codes, weights) for weights in (np.nan_to_num(values), ~np.isnan(values))
        )
        means = dict(zip(next(iter(data)).names[self.key].names, totals / np.maximum(counts, 1), strict=True))
        return replace(self, names=tuple(sorted(self.names, key=means.__getitem__, reverse=descending)))

    def axis(self, label: str | None) -> Axis:
        return Axis(label=label or "", categories=self.names)

    def indices(self, series: Series) -> np.ndarray:
        labels = series.names[self.key]
        index = {name: position for position, name in enumerate(self.names)}
        return np.array([index.get(name, -1) for name in labels.names])[labels.codes]

    def bars(self, series: Series, thickness: float) -> tuple[Floats, float]:
        """The centres of a series' bars, and the thickness of each."""
        if not self.abreast:
            return self.indices(series).astype(float), thickness
        share = thickness / len(self.abreast)
        return self.indices(series) + (self.abreast.index(series.name) + 0.5) * share - thickness / 2, share
