"""Placing labels near their points and lines, clear of each other and of the data.

A search over fixed candidates, so the result is the same on every run. It works on the same boxes as
the legend does, before any artist exists, which a library that moves finished artists could not.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from figrepro.base import limits
from figrepro.base.columns import Floats
from figrepro.render.geometry import Box, Callout, Label
from figrepro.render.theme import Theme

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


def place_callouts(
    callouts: Iterable[Callout], taken: Floats, width: float, height: float, theme: Theme
) -> list[Label]:
    free: list[Callout] = []
    pointing: list[Callout] = []
    for callout in callouts:
        (pointing if callout.point else free).append(callout)
        limits.POINT_LABELS.enforce(len(pointing))
    pointing.sort(key=lambda callout: (callout.point, callout.candidates[0].text))
    choices = [_Choices.of(callout.candidates, taken, width, height) for callout in (*free, *pointing)]
    # A label close to someone else's point would be read as that point's.
    points = [callout.point for callout in pointing if callout.point]
    halos = np.array([Box.around(x, y, 4 * theme.small, 2.2 * theme.small) for x, y in points])
    for note, index in enumerate(range(len(free), len(choices))):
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


def leader_end(label: Label) -> tuple[float, float]:
    """Where a label's leader line meets it."""
    assert label.leader is not None
    x, y = label.leader
    return min(max(x, label.box.left), label.box.right), min(max(y, label.box.bottom), label.box.top)
