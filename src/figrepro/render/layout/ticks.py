"""Choosing ticks that fit: numbers thin out; names wrap, then turn, then thin out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.ticker import MaxNLocator

from figrepro.base.columns import Floats, without_noise
from figrepro.render.geometry import Projection
from figrepro.render.text.typeset import line_count, measure, with_superscripts, wrap
from figrepro.render.theme import Theme
from figrepro.scene import Axis
from figrepro.scene.text import abbreviated, format_number, power_of


@dataclass(frozen=True)
class Ticks:
    values: Sequence[float] = ()
    labels: Sequence[str] = ()
    angle: int = 0
    depth: float = 0  # How far the labels reach from the axis.
    before: float = 0  # How far they stick out past each end of it.
    after: float = 0
    collide: bool = False
    pushed: float = 0  # How far the labels make way for others that stick out of the panel.


def choose_ticks(axis: Axis, scale: Projection, theme: Theme, *, horizontal: bool) -> Ticks:
    ticks = Ticks()
    for values, labels, angle in _candidates(axis, scale, theme, horizontal):
        ticks = _measured(values, labels, angle, scale, theme, horizontal)
        if not ticks.collide:
            break
    return ticks


def _candidates(
    axis: Axis, scale: Projection, theme: Theme, horizontal: bool
) -> Iterator[tuple[list[float], list[str], int]]:
    """From the most informative to the least."""

    def numbered(values: Floats) -> list[str]:
        return [with_superscripts(label, theme.typeface) for label in _number_labels(values, axis)]

    if axis.categories:
        values, names = np.arange(len(axis.categories), dtype=float), list(axis.categories)
    elif axis.ticks is not None:
        shown = scale.shows(scale(axis.ticks))
        values = np.array(axis.ticks)[shown]
        given = [text for text, keep in zip(axis.tick_labels or (), shown, strict=False) if keep]
        names = [text or number for text, number in zip(given, numbered(values), strict=False)]
    else:
        room = scale.length / (theme.small * (4 if horizontal else 2.8))
        for count in range(int(np.clip(room, 2, 8)), 0, -1):
            values = _automatic(axis, scale, count)
            yield values.tolist(), numbered(values), 0
        names = []

    angle = 0
    labels = names or numbered(values)
    if names and scale.length / len(names) > 0.5 * theme.small:
        slot = scale.length / len(names) - 0.5 * theme.small
        width = slot if horizontal else 0.35 * theme.page.width
        wrapped = [
            wrap(name, width, theme.small, theme.typeface, break_words=not horizontal) for name in names
        ]
        labels = labels if horizontal else wrapped
        if not horizontal or max(map(line_count, wrapped)) <= 3:
            yield values.tolist(), wrapped, 0
        if horizontal:
            # Slanted names reach sideways, so long ones stand upright instead.
            slanted = [wrap(name, 14 * theme.small, theme.small, theme.typeface) for name in names]
            yield values.tolist(), slanted, 45
            yield values.tolist(), slanted, 90
    if names and horizontal and max(map(len, names)) > 4:
        angle = 90
    fewest = max(1, int(len(values) * 0.9 * theme.small / scale.length)) if angle or not horizontal else 1
    for stride in range(fewest, len(values) + 1):
        yield values[::stride].tolist(), labels[::stride], angle


def _measured(
    values: list[float], labels: list[str], angle: int, scale: Projection, theme: Theme, horizontal: bool
) -> Ticks:
    if not values:
        return Ticks()
    sizes = np.array([measure(label, theme.small, theme.typeface) for label in labels])
    along, across = sizes.T if horizontal and not angle else sizes.T[::-1]
    at = scale(values)
    starts, ends = at - along / 2, at + along / 2
    gap = theme.small * (0.2 if horizontal and not angle else 0.05)
    if angle and any("\n" in label for label in labels):
        gap = 0.6 * theme.small  # Or the lines of neighbouring names run together.
    if angle == 45:
        # These hang from their top right corner; their thickness must clear the next one's.
        starts, ends = at, at + along * math.sqrt(2)
        reach = float(np.max(across / math.sqrt(2) - at))
        depth, after = float(np.max(along + across)) / math.sqrt(2), np.max(at + along / math.sqrt(2))
    else:
        reach, depth, after = float(-starts.min()), float(across.max()), ends.max()
    order = np.argsort(at)
    collide = bool((starts[order][1:] - ends[order][:-1] < gap).any())
    collide |= angle == 45 and reach > 0.25 * scale.length + 3 * theme.em
    return Ticks(values, labels, angle, depth, max(reach, 0), max(float(after) - scale.length, 0), collide)


def _automatic(axis: Axis, scale: Projection, count: int) -> Floats:
    low, high = sorted((scale.start, scale.end))

    def shown(values: Floats) -> Floats:
        return values[scale.shows(scale(values))]

    if scale.is_log:
        base = 2.0 if axis.scale == "log2" else 10.0
        decades = _powers_around(low, high, base)
        powers = shown(decades)
        if len(powers) >= (3 if base == 10 else 2):
            return powers[:: math.ceil(len(powers) / (2 * count))]
        for factors in ((1, 2, 5), (1, 3), (1,), (1, 2, 3, 5)) if base == 10 else ():
            values = shown(np.outer(decades, factors).ravel())
            if 3 - (len(factors) == 1) <= len(values) <= count + 2:
                return without_noise(values)
    values = np.asarray(MaxNLocator(count, steps=[1, 2, 2.5, 5, 10]).tick_values(low, high), dtype=float)
    if 0.01 < values[1] - values[0] < 10 and f"{values[1] - values[0]:e}".startswith("2.5"):
        # Steps and epochs are whole numbers, and quarters cost a digit.
        values = np.asarray(MaxNLocator(count + 1, steps=[1, 2, 5, 10]).tick_values(low, high), dtype=float)
    return shown(without_noise(values, np.full(len(values), max(abs(low), abs(high))), 14))


def _powers_around(low: float, high: float, base: float) -> Floats:
    exponents = range(math.floor(math.log(low, base)), math.ceil(math.log(high, base)) + 1)
    return np.array([base**exponent for exponent in exponents])


def _number_labels(values: Floats, axis: Axis) -> list[str]:
    if not len(values):
        return []
    numbers, base = values.tolist(), 2 if axis.scale == "log2" else 10
    largest = float(np.abs(values).max())
    are_powers = axis.scale != "linear" and all("×" not in power_of(value, base) for value in numbers)
    style = axis.format
    if style == "exponent":
        return [format_number(math.log(value, base) if value > 0 else math.nan) for value in numbers]
    if (
        base == 2
        and are_powers
        and numbers[0] >= 1
        and (style == "si" or (not style and 2**13 < largest < 2**50))
    ):
        return [abbreviated(value, "KMGT", 1024) for value in numbers]
    is_extreme = largest >= 1e15 or 0 < largest < 1e-3
    if axis.scale != "linear":
        is_extreme |= (
            min(numbers) < 0.01 or (largest > (1e13 if base == 2 else 1000) and are_powers) or largest >= 1e6
        )
    if style == "power" or (is_extreme and not style):
        return [power_of(value, base if are_powers else 10).replace("-", "−") for value in numbers]
    if style:
        return [format_number(value, style) for value in numbers]
    if largest >= 1e5 and len(set(short := [format_number(value, "count") for value in numbers])) == len(
        short
    ):
        return short
    decimals = [
        len(np.format_float_positional(value, 12, fractional=False).split(".")[1]) for value in numbers
    ]
    if axis.scale == "linear":
        decimals = [max(decimals)] * len(numbers)
    return [format_number(value, f".{places}f") for value, places in zip(numbers, decimals, strict=True)]


def minor_ticks(axis: Axis, scale: Projection, major: Sequence[float]) -> list[float]:
    wanted = axis.minor_ticks if axis.minor_ticks is not None else axis.scale == "log" and axis.ticks is None
    if not wanted or axis.categories:
        return []
    low, high = sorted((scale.start, scale.end))
    if scale.is_log:
        base = 2.0 if axis.scale == "log2" else 10.0
        powers = _powers_around(low, high, base)
        is_roomy = base == 10 and scale.length / math.log10(high / low) > 25
        values = np.outer(powers, np.arange(1, 10) if is_roomy else [1]).ravel()
    elif len(major) > 1:
        step = (major[1] - major[0]) / 5
        first, last = math.floor((low - major[0]) / step), math.ceil((high - major[0]) / step)
        values = major[0] + step * np.arange(first, min(last, first + 500) + 1)
    else:
        return []
    at = scale(values)
    is_clear = np.abs(at[:, None] - scale(major)[None, :]).min(axis=1, initial=np.inf) > 0.1
    return list(values[scale.shows(at) & is_clear].tolist())
