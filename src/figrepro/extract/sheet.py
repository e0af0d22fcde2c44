"""A page's shapes and text, indexed by place."""

from collections.abc import Iterable
from typing import Generic, TypeVar

import numpy as np

from figrepro.extract.drawing import Box, Drawing, Shape, X, Y
from figrepro.extract.markers import find_markers
from figrepro.extract.prose import without_prose
from figrepro.extract.text import Text, read_text

Item = TypeVar("Item", Shape, Text)

_LARGEST_CROSS = 14


class Index(Generic[Item]):
    def __init__(self, items: Iterable[Item]) -> None:
        self.all: list[Item] = list(items)
        self._edges = np.array([item.box for item in self.all], dtype=float).reshape(-1, 4).T.copy()

    def touching(self, box: Box) -> list[Item]:
        """In paint order."""
        left, bottom, right, top = self._edges
        hits = (left <= box.right) & (right >= box.left) & (bottom <= box.top) & (top >= box.bottom)
        return [self.all[index] for index in np.flatnonzero(hits).tolist()]


class Sheet:
    def __init__(self, drawing: Drawing) -> None:
        self.box = drawing.box
        self.pictures = drawing.pictures
        self.shapes = Index(drawing.shapes)
        self.lines = Index(read_text(drawing))
        # The lines that may belong to a chart.
        self.texts = Index(without_prose(self.lines.all, drawing.shapes))
        # The arm of a cross on the edge of a frame must not pass for a tick.
        crosses, _ = find_markers((shape for shape in drawing.shapes if shape.is_segment), _LARGEST_CROSS)
        arms = {arm for cross in crosses for arm in cross.shapes}
        plain = [shape for shape in drawing.shapes if shape not in arms]
        # Straight strokes along x, and along y.
        self.strokes = [Index(shape for shape in plain if shape.runs_along(way)) for way in (X, Y)]
