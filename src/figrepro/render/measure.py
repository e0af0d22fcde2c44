"""Measuring a figure's artists after a draw, so that lint does not have to trust the plan."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, LineCollection, PathCollection, QuadMesh
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from figrepro.base.columns import Floats
from figrepro.render.brush import DATA
from figrepro.scene.measured import DrawnText, Measured


def measure_figure(figure: Figure) -> Measured:
    renderer = figure.canvas.get_renderer()  # type: ignore[attr-defined]
    points = 72 / figure.dpi
    legends = [*figure.legends, *filter(None, (axes.get_legend() for axes in figure.axes))]
    texts = [
        *figure.texts,
        *(text for legend in legends for text in (legend.get_title(), *legend.get_texts())),
    ]
    for axes in figure.axes:
        texts += [axes.title, axes.xaxis.label, axes.yaxis.label, *axes.texts]
        texts += [*axes.xaxis.get_majorticklabels(), *axes.yaxis.get_majorticklabels()]
    drawn = tuple(
        DrawnText(
            text.get_text().replace(r"\$", "$"), float(text.get_fontsize()), _corners(text, renderer) * points
        )
        for text in texts
        if text.get_visible() and text.get_text().strip()
    )
    boxes = [legend.get_window_extent(renderer) for legend in legends]
    covering = (
        axes for axes in figure.axes if any(_covers_data(box, axes, figure.dpi / 72) for box in boxes)
    )
    covered = tuple(dict.fromkeys(str(axes.get_label()) for axes in covering))
    thinnest = min((width for axes in figure.axes for width in _line_widths(axes)), default=None)
    return Measured(figure.get_figwidth() * 72, figure.get_figheight() * 72, drawn, thinnest, covered)


def _corners(text: Text, renderer: Any) -> Floats:
    box = text.get_window_extent(renderer)
    width, height, angle = box.width, box.height, text.get_rotation()
    if angle % 90:
        text.set_rotation(0)
        width, height = text.get_window_extent(renderer).size
        text.set_rotation(angle)
    cos, sin = (math.cos(math.radians(angle)), math.sin(math.radians(angle))) if angle % 90 else (1, 0)
    upright = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2)
    corners: Floats = upright @ np.array([(cos, sin), (-sin, cos)]) + (box.p0 + box.p1) / 2
    return corners


def _data(axes: Axes) -> list[Artist]:
    return [
        artist for artist in (*axes.lines, *axes.patches, *axes.collections) if artist.get_label() == DATA
    ]


def _covers_data(legend: Bbox, axes: Axes, pixels: float) -> bool:
    box = Bbox.intersection(legend, axes.bbox)
    return box is not None and any(_touches(artist, box, pixels) for artist in _data(axes))


def _touches(artist: Artist, box: Bbox, pixels: float) -> bool:
    def holds(centres: Any, radius: Any) -> bool:
        beyond = np.maximum(box.min - centres, centres - box.max).max(axis=1)
        return bool((beyond < radius * pixels).any())

    if isinstance(artist, Line2D):
        path = artist.get_transform().transform_path(artist.get_path())
        is_marked = artist.get_marker() != "none" and artist.get_markevery() is None
        if is_marked and holds(path.vertices, artist.get_markersize() / 2):
            return True
        return artist.get_linestyle() != "None" and path.intersects_bbox(box, filled=False)
    if isinstance(artist, PathCollection):
        return holds(
            artist.get_offset_transform().transform(artist.get_offsets()), np.sqrt(artist.get_sizes()) / 2
        )
    if isinstance(artist, Collection) and not isinstance(artist, QuadMesh):
        paths = map(artist.get_transform().transform_path, artist.get_paths())
        return any(path.intersects_bbox(box, filled=not isinstance(artist, LineCollection)) for path in paths)
    return isinstance(artist, QuadMesh) or box.fully_overlaps(artist.get_window_extent())


def _line_widths(axes: Axes) -> Iterator[float]:
    yield axes.spines["left"].get_linewidth()
    for artist in _data(axes):
        is_stroked = not isinstance(artist, Line2D) or artist.get_linestyle() != "None"
        if isinstance(artist, Line2D | Patch) and is_stroked and artist.get_linewidth():
            yield artist.get_linewidth()
