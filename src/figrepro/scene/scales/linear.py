"""Evenly spaced numbers."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from figrepro.base.columns import Floats, without_noise
from figrepro.scene.scales.base import Scale
from figrepro.scene.text import format_number, power_of

_PLAIN_RANGE = (1e-3, 1e15)  # Outside it, numbers are written as powers of ten.
_ABBREVIATED_FROM = 1e5
_MINOR_STEPS, _MOST_MINOR = 5, 500


@dataclass(frozen=True)
class LinearScale(Scale):
    def tick_values(self, low: float, high: float, count: int) -> Floats:
        values = _round_values(low, high, count, (1, 2, 2.5, 5, 10))
        step = values[1] - values[0]
        if 0.01 < step < 10 and f"{step:e}".startswith("2.5"):
            # Steps and epochs are whole numbers, and quarters cost a digit.
            values = _round_values(low, high, count + 1, (1, 2, 5, 10))
        largest = np.full(len(values), max(abs(low), abs(high)))
        return self.within(without_noise(values, largest, 14), low, high)

    def tick_texts(self, values: Floats) -> list[str]:
        numbers = values.tolist()
        if self.format == "exponent":
            base = self.log_base or 10
            return [format_number(math.log(value, base) if value > 0 else math.nan) for value in numbers]
        if self.format == "power" or (not self.format and self._is_extreme(values)):
            return [power_of(value, self._power_base(values)).replace("-", "−") for value in numbers]
        if self.format:
            return [format_number(value, self.format) for value in numbers]
        short = [format_number(value, "count") for value in numbers]
        if np.abs(values).max(initial=0) >= _ABBREVIATED_FROM and len(set(short)) == len(short):
            return short
        return [
            format_number(value, f".{places}f")
            for value, places in zip(numbers, self._decimals(values), strict=True)
        ]

    def minor_values(self, low: float, high: float, length: float, major: Sequence[float]) -> Floats:
        if not self.minor_ticks or len(major) < 2:
            return np.empty(0)
        step = (major[1] - major[0]) / _MINOR_STEPS
        first, last = math.floor((low - major[0]) / step), math.ceil((high - major[0]) / step)
        return major[0] + step * np.arange(first, min(last, first + _MOST_MINOR) + 1)

    def _is_extreme(self, values: Floats) -> bool:
        largest = np.abs(values).max(initial=0)
        return bool(largest) and not _PLAIN_RANGE[0] <= largest < _PLAIN_RANGE[1]

    def _power_base(self, values: Floats) -> int:
        return 10

    def _decimals(self, values: Floats) -> list[int]:
        return [max(map(decimals_of, values), default=0)] * len(values)


def decimals_of(value: float) -> int:
    return len(np.format_float_positional(value, 12, fractional=False).split(".")[1])


def _round_values(low: float, high: float, count: int, steps: Sequence[float]) -> Floats:
    from matplotlib.ticker import MaxNLocator

    return np.asarray(MaxNLocator(count, steps=steps).tick_values(low, high), dtype=float)
