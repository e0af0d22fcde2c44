"""Choosing ticks that fit: numbers thin out; names wrap, then turn, then thin out."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Projection
from figrepro.render.text.typeset import line_count, measure, with_superscripts, wrap
from figrepro.render.theme import Theme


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


def choose_ticks(projection: Projection, theme: Theme, *, horizontal: bool) -> Ticks:
    ticks = Ticks()
    for values, labels, angle in _candidates(projection, theme, horizontal):
        ticks = _measured(values, labels, angle, projection, theme, horizontal)
        if not ticks.collide:
            break
    return ticks


def _candidates(
    projection: Projection, theme: Theme, horizontal: bool
) -> Iterator[tuple[list[float], list[str], int]]:
    """From the most informative to the least."""
    axis, (low, high) = projection.scale, sorted((projection.start, projection.end))

    def numbered(values: Floats) -> list[str]:
        return [with_superscripts(label, theme.typeface) for label in axis.tick_texts(values)]

    if axis.categories:
        values = axis.tick_values(low, high, len(axis.categories))
        names = axis.tick_texts(values)
    elif axis.ticks is not None:
        shown = projection.shows(projection(axis.ticks))
        values = np.array(axis.ticks)[shown]
        given = [text for text, keep in zip(axis.tick_labels or (), shown, strict=False) if keep]
        names = [text or number for text, number in zip(given, numbered(values), strict=False)]
    else:
        room = projection.length / (theme.small * (4 if horizontal else 2.8))
        for count in range(int(np.clip(room, 2, 8)), 0, -1):
            values = axis.tick_values(low, high, count)
            yield values.tolist(), numbered(values), 0
        names = []

    angle = 0
    labels = names or numbered(values)
    if names and projection.length / len(names) > 0.5 * theme.small:
        slot = projection.length / len(names) - 0.5 * theme.small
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
    fewest = (
        max(1, int(len(values) * 0.9 * theme.small / projection.length)) if angle or not horizontal else 1
    )
    for stride in range(fewest, len(values) + 1):
        yield values[::stride].tolist(), labels[::stride], angle


def _measured(
    values: list[float], labels: list[str], angle: int, projection: Projection, theme: Theme, horizontal: bool
) -> Ticks:
    if not values:
        return Ticks()
    sizes = np.array([measure(label, theme.small, theme.typeface) for label in labels])
    along, across = sizes.T if horizontal and not angle else sizes.T[::-1]
    at = projection(values)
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
    collide |= angle == 45 and reach > 0.25 * projection.length + 3 * theme.em
    return Ticks(
        values, labels, angle, depth, max(reach, 0), max(float(after) - projection.length, 0), collide
    )


def minor_ticks(projection: Projection, major: Sequence[float]) -> list[float]:
    low, high = sorted((projection.start, projection.end))
    values = projection.scale.minor_values(low, high, projection.length, major)
    at = projection(values)
    is_clear = np.abs(at[:, None] - projection(major)[None, :]).min(axis=1, initial=np.inf) > 0.1
    return list(values[projection.shows(at) & is_clear].tolist())
