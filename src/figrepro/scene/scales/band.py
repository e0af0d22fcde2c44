"""Names at 0, 1, 2, …"""

from dataclasses import dataclass

import numpy as np

from figrepro.base.columns import Floats
from figrepro.scene.scales.base import Scale


@dataclass(frozen=True)
class BandScale(Scale):
    def tick_values(self, low: float, high: float, count: int) -> Floats:
        """Every name, however many were asked for."""
        return np.arange(len(self.categories), dtype=float)

    def tick_texts(self, values: Floats) -> list[str]:
        return [self.categories[int(value)] for value in values]
