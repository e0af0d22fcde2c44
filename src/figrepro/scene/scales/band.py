"""Names at 0, 1, 2, …"""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np

from figrepro.base.columns import Floats
from figrepro.scene.scales.base import Scale

_EVEN_ENOUGH = 0.15  # The share by which steps may differ, as months and rounded numbers do.


@dataclass(frozen=True)
class BandScale(Scale):
    def tick_values(self, low: float, high: float, count: int) -> Floats:
        """Every name, however many were asked for."""
        return np.arange(len(self.categories), dtype=float)

    def tick_texts(self, values: Floats) -> list[str]:
        return [self.categories[int(value)] for value in values]

    @cached_property
    def is_countable(self) -> bool:
        """Whether the names are numbers or dates in even steps, so that a few of them imply the rest."""
        with suppress(ValueError):
            is_date = re.match(r"\d{4}-\d\d", self.categories[0])
            places = np.array(self.categories, dtype="datetime64[s]" if is_date else float).astype(float)
            steps = np.diff(places)
            is_regular = not self.groups and len(steps) > 1 and bool(np.isfinite(steps).all() and steps[0])
            return is_regular and bool(np.ptp(steps) <= _EVEN_ENOUGH * abs(steps[0]))
        return False

    def group_spans(self) -> list[tuple[str, int, int]]:
        """Each outer name, with the places of its first and last category."""
        runs = (list(run) for _, run in groupby(range(len(self.groups)), self.groups.__getitem__))
        return [(self.groups[run[0]], run[0], run[-1]) for run in runs if self.groups[run[0]]]
