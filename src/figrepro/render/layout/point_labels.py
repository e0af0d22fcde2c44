"""Placing labels near their points and lines, clear of each other and of the data.

A search over fixed candidates, so the result is the same on every run. It works on the same boxes as
the legend does, before any artist exists, which a library that moves finished artists could not.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from figrepro.base import limits
from figrepro.base.columns import Floats
from figrepro.render.geometry import Box, Label, Projection
from figrepro.render.text.typeset import measure, wrap
from figrepro.render.theme import Theme
from figrepro.scene.marks import Mark, Notes, Rule

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_SLIDES = (0, 0.25, -0.25, 0.42, -0.42)  # Sideways, for a label above or below its point.
_RINGS = (0, 0.8, 1.6, 2.6, 4, 6, 9)  # In font sizes. All but the first need a leader line.
_PASSES = 4
# What a label pays, in points of leader line, for each square point that it covers and for each crossing.
_COVERING_TEXT, _COVERING_DATA, _NEAR_ANOTHER_POINT, _CROSSING = 200, 20, 0.4, 12


@dataclass(frozen=True, eq=False)
class _Choices:
    """The places that one label could take, best first."""

    labels: list[Label]
    boxes: Floats
    leaders: Floats  # Points along each one's leader line; NaN where it has ended.
    costs: Floats  # Without regard to the other labels.

    @classmethod
    def of(cls, labels: list[Label], taken: Floats, width: float, height: float) -> "_Choices":
        boxes = np.array([label.box for label in labels])
        starts = np.array([label.leader or label.box.centre for label in labels])
        spans = np.clip(starts, boxes[:, :2], boxes[:, 2:]) - starts
        lengths = np.hypot(*spans.T)
        steps = np.arange(7, max(lengths.max(), 8), 3.0)
        shares = np.where(steps < lengths[:, None], steps / np.maximum(lengths, 1)[:, None], np.nan)
        leaders = starts[:, None] + shares[:, :, None] * spans[:, None]
        outside = np.maximum(1 - boxes[:, :2], 0) + np.maximum(boxes[:, 2:] - (width - 1, height - 1), 0)
        choices = cls(
            labels, boxes, leaders, 1e6 * outside.sum(axis=1) + lengths + 0.05 * np.arange(len(labels))
        )
        return replace(choices, costs=choices.costs_among(taken, _COVERING_DATA))

    def costs_among(self, boxes: Floats, weight: float) -> Floats:
        reach = np.concatenate([self.boxes[:, :2].min(axis=0), self.boxes[:, 2:].max(axis=0)])
        boxes = boxes[((boxes[:, :2] < reach[2:]) & (boxes[:, 2:] > reach[:2])).all(axis=1)]
        boxes = boxes[:: len(boxes) // 1500 + 1]  # In a dense cloud, a sample shows where there is room.
        ours = self.boxes[:, None]
        shared = np.minimum(ours[..., 2:], boxes[:, 2:]) - np.maximum(ours[..., :2], boxes[:, :2])
        x, y = self.leaders[..., :1], self.leaders[..., 1:]
        crosses = (x > boxes[:, 0]) & (x < boxes[:, 2]) & (y > boxes[:, 1]) & (y < boxes[:, 3])
        covered = np.maximum(shared, 0).prod(axis=2).sum(axis=1)
        costs: Floats = self.costs + weight * covered + _CROSSING * crosses.any(axis=2).sum(axis=1)
        return costs

    def footprint(self, index: int, pad: float) -> Floats:
        """The boxes that a choice takes from the other labels. A leader's are tiny, so they weigh little."""
        dots = self.leaders[index][~np.isnan(self.leaders[index, :, 0])]
        return np.vstack([self.boxes[index] + (-pad, -pad, pad, pad), np.hstack([dots - 0.15, dots + 0.15])])


def point_labels(
    marks: Sequence[Mark], taken: Floats, x: Projection, y: Projection, theme: Theme
) -> list[Label]:
    notes = sorted(
        (float(across), float(up), text)
        for mark in marks
        if isinstance(mark, Notes)
        for across, up, text in zip(x(mark.x), y(mark.y), mark.texts, strict=True)
        if text and x.shows(across) and y.shows(up)
    )
    limits.POINT_LABELS.enforce(len(notes))
    candidates = [
        *(_beside_rule(mark, x, y, theme) for mark in marks if isinstance(mark, Rule) and mark.label),
        *(
            _around_point(text, across, up, _radius_at(across, up, taken), theme)
            for across, up, text in notes
        ),
    ]
    choices = [_Choices.of(list(labels), taken, x.length, y.length) for labels in candidates]
    # A label close to someone else's point would be read as that point's.
    halos = np.array([Box.around(across, up, 4 * theme.small, 2.2 * theme.small) for across, up, _ in notes])
    for note, index in enumerate(range(len(choices) - len(notes), len(choices))):
        costs = choices[index].costs_among(np.delete(halos, note, axis=0), _NEAR_ANOTHER_POINT)
        choices[index] = replace(choices[index], costs=costs)
    # Those with the fewest good places choose first. Then each in turn may move, given where the others are.
    choices.sort(key=lambda own: int((own.costs < 2 * theme.small).sum()))
    chosen: dict[int, int] = {}
    footprints = [np.empty((0, 4))] * len(choices)
    for _ in range(_PASSES if len(choices) <= 100 else 1):
        before = dict(chosen)
        for index, own in enumerate(choices):
            others = np.vstack([np.empty((0, 4)), *footprints[:index], *footprints[index + 1 :]])
            chosen[index] = int(own.costs_among(others, _COVERING_TEXT).argmin())
            footprints[index] = own.footprint(chosen[index], 0.15 * theme.small)
        if chosen == before:
            break
    return [own.labels[chosen[index]] for index, own in enumerate(choices)]


def _radius_at(x: float, y: float, boxes: Floats) -> float:
    """Half the width of the marker at a point."""
    is_own = np.abs((boxes[:, :2] + boxes[:, 2:]) / 2 - (x, y)).max(axis=1) < 1e-6
    return float(np.max(boxes[is_own, 2] - x, initial=0))


def _around_point(text: str, x: float, y: float, radius: float, theme: Theme) -> Iterator[Label]:
    natural = measure(text, theme.small, theme.typeface).width
    for ring in _RINGS:
        distance = radius + (0.2 + ring) * theme.small
        for share in (1, 0.65) if natural > 8 * theme.small else (1,):
            wrapped = wrap(text, share * natural, theme.small, theme.typeface, break_words=False)
            width, height = measure(wrapped, theme.small, theme.typeface)
            for across, up in _DIRECTIONS:
                for slide in (0,) if across else _SLIDES:
                    centre = (
                        x + across * (distance + width / 2) + slide * width,
                        y + up * (distance + height / 2),
                    )
                    yield Label(wrapped, Box.around(*centre, width, height), leader=(x, y) if ring else None)


def _beside_rule(rule: Rule, x: Projection, y: Projection, theme: Theme) -> Iterator[Label]:
    upright = rule.axis == "x"
    place, along = (x, y) if upright else (y, x)
    text = wrap(rule.label, along.length - theme.small, theme.small, theme.typeface)
    length, depth = measure(text, theme.small, theme.typeface)
    for share in (1, 0, 0.75, 0.25, 0.5):
        for side in (1, -1):
            middle = length / 2 + 3 + share * (along.length - length - 6)
            offset = float(np.clip(place(rule.value), 0, place.length)) + side * (depth / 2 + 1.5)
            box = (
                Box.around(offset, middle, depth, length)
                if upright
                else Box.around(middle, offset, length, depth)
            )
            yield Label(text, box, rule.style.color, turned=upright)


def leader_end(label: Label) -> tuple[float, float]:
    """Where a label's leader line meets it."""
    assert label.leader is not None
    x, y = label.leader
    return min(max(x, label.box.left), label.box.right), min(max(y, label.box.bottom), label.box.top)
