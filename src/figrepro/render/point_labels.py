"""Placing labels near their points and lines, clear of each other and of the data.

A greedy search over fixed candidates, so the result is the same on every run. It works on the same boxes as
the legend does, before any artist exists, which a library that moves finished artists could not.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from figrepro.columns import Floats
from figrepro.marks import Mark, Notes, Rule
from figrepro.render.geometry import Box, Label, Projection
from figrepro.render.theme import Theme
from figrepro.render.typeset import measure, wrap

_DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1))
_SLIDES = (0, 0.25, -0.25, 0.42, -0.42)  # Sideways, for a label above or below a point near an edge.
_RINGS = (0, 0.9, 1.8, 3, 4.5, 6.5, 9)  # In font sizes. All but the first need a leader line.


def point_labels(
    marks: Sequence[Mark], taken: Floats, x: Projection, y: Projection, theme: Theme
) -> list[Label]:
    labels = []
    frame = Box(1, 1, x.length - 1, y.length - 1)

    def settle(candidates: Iterator[Label]) -> None:
        nonlocal taken
        labels.append(best := _least_hidden(candidates, taken, frame))
        taken = np.vstack([taken, best.box.padded(0.1 * theme.small), *_leader_boxes(best)])

    for mark in marks:
        if isinstance(mark, Rule) and mark.label:
            settle(_beside_rule(mark, x, y, theme))
    notes = [
        (float(across), float(up), text)
        for mark in marks
        if isinstance(mark, Notes)
        for across, up, text in zip(x(mark.x), y(mark.y), mark.texts, strict=True)
        if text and x.shows(across) and y.shows(up)
    ]
    points = np.array([note[:2] for note in notes])
    markers = taken
    # The most crowded choose first, while there is still room.
    for across, up, text in sorted(notes, key=lambda note: (-_neighbours(note[:2], points, theme), note)):
        settle(_around_point(text, across, up, _radius_at(across, up, markers), theme))
    return labels


def _neighbours(point: tuple[float, float], points: Floats, theme: Theme) -> int:
    return int((np.abs(points - point) < (6 * theme.small, 2 * theme.small)).all(axis=1).sum())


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


def _least_hidden(candidates: Iterator[Label], taken: Floats, frame: Box) -> Label:
    """The first candidate that is clear, or failing that the one that covers least."""
    scored = []
    for label in candidates:
        left, bottom, right, top = label.box
        outside = max(frame.left - left, 0) + max(right - frame.right, 0)
        outside += max(frame.bottom - bottom, 0) + max(top - frame.top, 0)
        cost = 1000 * outside if outside else label.box.overlap(taken)
        if not cost and not (
            cost := 0.01 * sum(Box(*box).overlap(taken) > 0 for box in _leader_boxes(label))
        ):
            return label
        scored.append((cost, len(scored), label))
    return min(scored)[-1]


def leader_end(label: Label) -> tuple[float, float]:
    """Where a label's leader line meets it."""
    assert label.leader is not None
    x, y = label.leader
    return min(max(x, label.box.left), label.box.right), min(max(y, label.box.bottom), label.box.top)


def _leader_boxes(label: Label) -> list[Box]:
    if label.leader is None:
        return []
    start, end = np.array(label.leader), np.array(leader_end(label))
    length = float(np.hypot(*(end - start)))
    return [Box.around(*(start + (end - start) * step / length), 1, 1) for step in np.arange(7, length, 4)]
