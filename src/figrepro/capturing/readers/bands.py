"""What `fill_between` draws: bands, areas and violins."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from figrepro.capturing.appearance import appearance_of
from figrepro.capturing.readers import shapes
from figrepro.capturing.readers.unread import Unread
from figrepro.capturing.reading import ACROSS, ArtistReading, Direction, in_data_units, xy_columns


def read(band: Any, unread: Unread) -> Iterator[ArtistReading]:
    along: Direction = band.t_direction
    outlines = [in_data_units(band, band.get_transform(), path.vertices) for path in band.get_paths()]
    if not outlines:
        return
    # An outline is a start, one edge, an end, the other edge backwards, and the start again.
    first = xy_columns(np.concatenate([outline[1 : len(outline) // 2] for outline in outlines]))
    second = xy_columns(np.concatenate([outline[-2 : len(outline) // 2 : -1] for outline in outlines]))
    if not np.array_equal(first[along], second[along], equal_nan=True):
        yield from shapes.collection(band, unread)  # It was reshaped after it was made.
        return
    edges = first[ACROSS[along]], second[ACROSS[along]]
    columns = {along: first[along], "low": np.minimum(*edges), "high": np.maximum(*edges)}
    yield ArtistReading("band", band, appearance_of(band), columns, along, shape=[*outlines])
