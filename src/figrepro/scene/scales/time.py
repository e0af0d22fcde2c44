"""Moments, held as seconds since 1970, with ticks on the calendar."""

import warnings
from dataclasses import dataclass
from datetime import datetime
from importlib import import_module
from itertools import pairwise
from typing import Any

import numpy as np

from figrepro.base.columns import Floats
from figrepro.base.zones import zone_named
from figrepro.scene.scales.base import Scale
from figrepro.scene.text import moment

_DAY = 86_400
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


@dataclass(frozen=True)
class TimeScale(Scale):
    def around(self, value: float) -> tuple[float, float]:
        return value - _DAY, value + _DAY

    def tick_values(self, low: float, high: float, count: int) -> Floats:
        dates: Any = import_module("matplotlib.dates")  # It has no annotations.

        zone = zone_named(self.zone)
        # Half-months and the like would leave uneven gaps, so only units that divide the next are offered.
        locator = dates.AutoDateLocator(zone, minticks=2, maxticks=count + 1)
        locator.intervald[dates.YEARLY] = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000]
        locator.intervald[dates.MONTHLY] = [1, 2, 3, 6, 12]
        locator.intervald[dates.HOURLY] = [1, 2, 3, 6, 12, 24]
        with warnings.catch_warnings(action="ignore"):  # It warns when it has to take its widest step.
            days = locator.tick_values(moment(low, self.zone), moment(high, self.zone))
        seconds = [dates.num2date(day, zone).timestamp() for day in days]
        return self.within(np.array(seconds).round(3), low, high)

    def tick_texts(self, values: Floats) -> list[str]:
        """The finest unit that the ticks need, and below it the coarser ones wherever they change."""
        times = [moment(value, self.zone) for value in values.tolist()]
        if self.format:
            return [time.strftime(self.format) for time in times]
        unit = max(map(_finest_unit, times), default=0)
        texts = [("", ""), *(_written(time, unit) for time in times)]
        return [
            own if context == before else f"{own}\n{context}"
            for (_, before), (own, context) in pairwise(texts)
        ]


def _finest_unit(time: datetime) -> int:
    """0 for the start of a year, then month, day, minute, second, and 5 for a fraction of one."""
    parts = (1, time.month - 1, time.day - 1, time.hour or time.minute, time.second, time.microsecond)
    return max(unit for unit, part in enumerate(parts) if part)


def _written(time: datetime, unit: int) -> tuple[str, str]:
    year, month = str(time.year), _MONTHS[time.month - 1]
    day = f"{time.day} {month}"
    if unit < 3:
        return [(year, ""), (month, year), (day, year)][unit]
    return time.time().isoformat(("minutes", "seconds", "milliseconds")[unit - 3]), f"{day} {year}"
