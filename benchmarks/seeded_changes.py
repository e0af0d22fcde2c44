"""Small changes to the values that a matplotlib Figure draws, made with no help from figrepro."""

import random
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from matplotlib.collections import LineCollection, PathCollection, PolyCollection, QuadMesh
from matplotlib.contour import ContourSet
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.quiver import Barbs, Quiver

SHARE = 0.001  # Of the value, or of 1 if it is next to nothing.
FEW_POINTS = 12  # A path this short is part of a box, an error bar or a rule, and repeats its values.


class Handle(NamedTuple):
    """Some of an artist's values, and how to put others in their place."""

    artist: Any
    values: Any
    put: Callable[[Any], Any]
    is_a_part: bool = False


def handles(figure: Figure) -> Iterator[Handle]:
    for axes in figure.axes:
        if axes.get_visible() and not hasattr(axes, "_colorbar"):
            bars = {bar: bars.orientation for bars in axes.containers for bar in getattr(bars, "patches", ())}
            boxes = [patch for patch in axes.patches if type(patch) is PathPatch]
            for artist in (*axes.lines, *axes.collections, *axes.images, *bars, *boxes):
                if artist.get_visible():
                    yield from (
                        each for each in _handles(artist, bars.get(artist)) if len(_drawn(each.values))
                    )


def _handles(artist: Any, orientation: str | None) -> Iterator[Handle]:
    x_has_names, y_has_names = (
        hasattr(axis.get_units(), "_mapping") for axis in (artist.axes.xaxis, artist.axes.yaxis)
    )
    along = int(getattr(artist, "t_direction", "y" if y_has_names else "x") == "x")

    def column_of(points: Any, put: Callable[[Any], Any], is_a_part: bool) -> Handle:
        points = np.ma.masked_invalid(np.ma.array(points, dtype=float))

        def put_column(values: Any) -> None:
            changed = points.copy()
            changed[:, along] = values
            put(changed.filled(np.nan))

        return Handle(artist, points[:, along] + 0 * points[:, 1 - along], put_column, is_a_part)

    def of_path(path: Any, rows: slice = slice(None)) -> Handle:
        path.vertices = path.vertices.copy()
        return column_of(
            path.vertices[rows], lambda new: path.vertices.__setitem__(rows, new), len(path) <= FEW_POINTS
        )

    if isinstance(artist, Rectangle):
        name = "width" if orientation == "horizontal" else "height"
        if artist.get_width() or artist.get_height():
            yield Handle(artist, [getattr(artist, f"get_{name}")()], lambda new: artist.set(**{name: new[0]}))
    elif isinstance(artist, Line2D):
        points = artist.get_xydata()
        yield column_of(points, lambda new: artist.set_data(*new.T), len(points) <= FEW_POINTS)
    elif isinstance(artist, Quiver | Barbs):
        u, v = (artist.U, artist.V) if isinstance(artist, Quiver) else (artist.u, artist.v)
        yield Handle(artist, v, lambda new: artist.set_UVC(u, new))
    elif isinstance(artist, AxesImage | QuadMesh | PolyCollection) and artist.get_array() is not None:
        yield Handle(artist, artist.get_array(), artist.set_array)
    elif isinstance(artist, PathCollection) and x_has_names and y_has_names:
        yield Handle(artist, artist.get_sizes(), artist.set_sizes)
    elif isinstance(artist, PathCollection):
        yield column_of(artist.get_offsets(), artist.set_offsets, False)
    elif isinstance(artist, PathPatch):
        yield of_path(artist.get_path())
    elif isinstance(artist, LineCollection):
        yield from map(of_path, artist.get_paths()[:FEW_POINTS])
    elif isinstance(artist, PolyCollection | ContourSet) and artist.get_paths():
        # An outline repeats the points where it starts and turns back, so only its first edge is used.
        path = max(artist.get_paths(), key=len)
        yield of_path(path, slice(1, len(path) // 2))


def _drawn(values: Any) -> Any:
    return np.flatnonzero(~np.ma.getmaskarray(np.ma.masked_invalid(np.ma.array(values, dtype=float))))


@contextmanager
def changed(among: list[Handle], chance: random.Random) -> Iterator[tuple[float, float]]:
    """While one value is a little smaller: what it was, and what it is.

    As a change of the data would, it moves every part that repeats the value, such as a whisker and its cap.
    """
    artist = chance.choice(list(dict.fromkeys(handle.artist for handle in among)))
    chosen = chance.choice([handle for handle in among if handle.artist is artist])
    index = chance.choice(_drawn(chosen.values))
    old = float(np.ma.ravel(chosen.values)[index])
    is_whole = np.ma.array(chosen.values).dtype == np.uint8 and np.ndim(chosen.values) == 3
    new = abs(old - 1) if is_whole else old * (1 - SHARE) if abs(old) > 1e-12 else SHARE
    parts = [each for each in among if each.is_a_part and each.artist.axes is artist.axes]
    originals = [
        (each, np.ma.array(each.values, copy=True)) for each in (parts if chosen.is_a_part else [chosen])
    ]
    for handle, original in originals:
        values = original.astype(np.uint8 if is_whole else float).reshape(-1)
        values[np.ma.filled(values == old, False) if chosen.is_a_part else index] = new
        handle.put(values.reshape(original.shape))
    try:
        yield old, new
    finally:
        for handle, original in originals:
            handle.put(original)
