"""Every number in a Scene, a row each."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from figrepro.scene import Scene


class Value(NamedTuple):
    panel: str
    series: str
    at: str
    name: str
    value: float
    provenance: str
    source: str


def values_of(scene: Scene) -> Iterator[Value]:
    for panel, block in scene.numbers():
        for row in range(len(block)):
            at = block.at_text(row)
            for name, column in block.columns.items():
                if not math.isnan(value := float(column[row])):
                    source = str(block.source(name, row) or "")
                    yield Value(panel, block.series, at, name, value, block.provenance_of(name, row), source)
