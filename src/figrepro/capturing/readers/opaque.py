"""Whatever no other reader knows: contours, 3-D and users' own artists. Each is fingerprinted."""

import zlib
from collections.abc import Iterator, Mapping
from numbers import Real
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection
from matplotlib.contour import ContourSet
from matplotlib.inset import InsetIndicator
from matplotlib.offsetbox import AnnotationBbox, OffsetBox
from matplotlib.path import Path
from matplotlib.quiver import QuiverKey
from matplotlib.text import Text
from numpy.typing import ArrayLike

from figrepro.capturing.appearance import appearance_of, color_scale, rounded
from figrepro.capturing.readers import texts
from figrepro.capturing.readers.unread import Unread
from figrepro.capturing.reading import ArtistReading, fingerprint, floats

# Where mplot3d keeps an artist's points. Its public methods give them as projected at the last draw.
_POINTS_IN_3D = ("_verts3d", "_offsets3d", "_sizes3d", "_segments3d", "_segment3d", "_3dverts_codes")
_COMMON_ATTRIBUTES = frozenset(vars(Artist())) | {"figure", "_transformSet", "_remove_method"}
_MOST_DEPTH = 4


def three_dimensional(unread: Unread) -> Iterator[ArtistReading]:
    artist: Any
    for artist in unread:
        if hasattr(artist, "get_position_3d"):
            appearance = texts.lettering(artist) | {"placed_at": rounded(artist.get_position_3d())}
        elif (points := _points_in_3d(artist)) is not None:
            appearance = {"fingerprint": fingerprint(_numbers(points))}
            if not isinstance(artist, Collection):
                appearance |= appearance_of(artist)
                del appearance["layer"]  # A draw sorts them by depth.
            elif artist.get_array() is not None:
                appearance |= color_scale(artist)
                appearance["fingerprint"] += fingerprint(_numbers(artist.get_array()))
            else:
                # A draw shades the colours and sorts them by depth, but leaves these.
                given = [getattr(artist, f"_original_{part}color", None) for part in ("face", "edge")]
                appearance["fingerprint"] += fingerprint(_numbers(given))
        else:
            continue
        unread.take(artist)
        yield ArtistReading("3-D text" if isinstance(artist, Text) else "3-D shape", artist, appearance)


def _points_in_3d(artist: Any) -> Any:
    if hasattr(artist, "_faces"):
        faces = floats(artist._faces)
        return faces[~np.broadcast_to(artist._invalid_vertices, faces.shape[:2])]
    if hasattr(artist, "_vec"):  # The same, before matplotlib 3.11.
        return artist._vec[:3].T
    return [getattr(artist, name) for name in _POINTS_IN_3D if hasattr(artist, name)] or None


def contour_labels(unread: Unread) -> Iterator[ArtistReading]:
    """Takes the labels on contours: matplotlib chooses how many there are, and where."""
    for artist in unread:
        if isinstance(artist, ContourSet) and [*filter(unread.take, artist.labelTexts)]:
            yield ArtistReading("contour labels", artist, {"levels": rounded(artist.labelLevelList)})


def contours(lines: Any, unread: Unread) -> Iterator[ArtistReading]:
    outlines = [path.vertices for path in lines.get_paths()]
    if lines.labelTexts and getattr(lines, "_contour_generator", None):
        # Labels cut gaps in the lines, as wide as their text is on the page.
        trace = lines._contour_generator.create_contour
        outlines = [outline for level in lines.levels for outline in trace(level)[0]]
    appearance = appearance_of(lines) | {"levels": rounded(lines.levels), "filled": lines.filled}
    yield ArtistReading("contours", lines, appearance | {"fingerprint": fingerprint(outlines)})


def unknown(artist: Any, unread: Unread) -> Iterator[ArtistReading]:
    noun = type(artist).__name__
    if isinstance(artist, InsetIndicator):
        yield ArtistReading("inset frame", artist, appearance_of(artist.rectangle))
    elif isinstance(artist, QuiverKey):
        state = [artist.X, artist.Y, artist.U, artist.label]
        yield ArtistReading("arrow key", artist, {"fingerprint": fingerprint(_numbers(state))})
    elif isinstance(artist, AnnotationBbox):
        unread.add([artist.offsetbox])
        yield ArtistReading("note", artist, {"fingerprint": fingerprint(_numbers([artist.xy, artist.xybox]))})
    elif isinstance(artist, OffsetBox) and type(artist).__module__.startswith(
        ("matplotlib.", "mpl_toolkits.")
    ):
        unread.add(artist.get_children())  # It only arranges them.
    else:
        unread.add(artist.get_children())
        state = [value for name, value in sorted(vars(artist).items()) if name not in _COMMON_ATTRIBUTES]
        yield ArtistReading(noun, artist, {"fingerprint": fingerprint(_numbers(state))})


def _numbers(value: Any, depth: int = 0) -> Iterator[ArrayLike]:
    """The numbers in a value, however they are nested. A text counts as its checksum."""
    if isinstance(value, str):
        yield zlib.crc32(value.encode(errors="replace")) / 2**32
    elif isinstance(value, Real):
        yield float(value)
    elif isinstance(value, Path):
        yield value.vertices
    elif hasattr(value, "__array__") and not callable(value) and np.asarray(value).dtype.kind in "biufmM":
        yield value if np.ma.isMaskedArray(value) else np.asarray(value).astype(float)
    elif isinstance(value, list | tuple | Mapping | np.ndarray) and depth < _MOST_DEPTH:
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _numbers(item, depth + 1)
