"""A reader for each family of artist. Every visible artist goes to exactly one of them."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from matplotlib.artist import Artist
from matplotlib.collections import Collection, PathCollection, PolyQuadMesh, QuadMesh
from matplotlib.collections import FillBetweenPolyCollection as Filled
from matplotlib.contour import ContourSet
from matplotlib.image import AxesImage, BboxImage, FigureImage
from matplotlib.legend import Legend
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.table import Table
from matplotlib.text import Text

from figrepro.capturing.readers import (
    bands,
    bars,
    boxes,
    errorbars,
    grids,
    lines,
    opaque,
    points,
    shapes,
    texts,
)
from figrepro.capturing.readers.unread import Unread
from figrepro.capturing.reading import ArtistReading

# These come first, as each takes the several artists that together show one thing.
_OF_GROUPS = (opaque.three_dimensional, opaque.contour_labels, boxes.read, errorbars.read, bars.read)
# The first class that fits has the artist.
_OF_SINGLES: tuple[tuple[Any, Callable[[Any, Unread], Iterable[ArtistReading]]], ...] = (
    (Line2D, lines.read),
    (PathCollection, points.read),
    (Filled, bands.read),
    (AxesImage | BboxImage | FigureImage | QuadMesh | PolyQuadMesh, grids.read),
    (ContourSet, opaque.contours),
    (Collection, shapes.collection),
    (Patch, shapes.patch),
    (Text, texts.text),
    (Legend, texts.legend),
    (Table, texts.table),
    (Artist, opaque.unknown),
)


def read_all(unread: Unread) -> list[ArtistReading]:
    """What the artists show, in the order that they were added."""
    readings = [reading for read in _OF_GROUPS for reading in read(unread)]
    readings += _singles(unread)
    return sorted(readings, key=lambda reading: unread.order(reading.artist))


def _singles(unread: Unread) -> Iterator[ArtistReading]:
    for artist in unread.drain():
        read = next(read for family, read in _OF_SINGLES if isinstance(artist, family))
        yield from read(artist, unread)
