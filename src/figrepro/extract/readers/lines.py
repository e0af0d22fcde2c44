"""Lines and markers, gathered into series."""

from collections import defaultdict
from itertools import pairwise
from math import dist
from statistics import median

import numpy as np
from scipy.spatial import KDTree

from figrepro.extract.model.geometry import MEET, Point, Rect, X, Y
from figrepro.extract.model.ink import SeriesLook, Shape, Symbol
from figrepro.extract.model.traces import LeftOut, Trace
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.markers import FoundMarker

# matplotlib leaves out the vertices of a long line that stray less than this from their neighbours.
_SIMPLIFIED = 0.25


def is_visible(point: Point, shape: Shape, frame: PlotFrame) -> bool:
    return frame.box.holds(point, MEET) and shape.clip.holds(point, MEET)


def chain(strokes: list[Shape]) -> list[list[Shape]]:
    """The pieces of each line: those either side of its gaps, or strokes painted end to end."""
    lines: list[list[Shape]] = []
    for stroke in strokes:
        last = lines[-1][-1] if lines else None
        if last and last.paint == stroke.paint and stroke.order - last.order <= 1:
            onward = stroke.points[0][X] >= last.points[-1][X] - MEET
            one_line = stroke.order == last.order or min(len(stroke.points), len(last.points)) > 3
            if (onward and (one_line or _comes_back(last, stroke))) or dist(
                last.points[-1], stroke.points[0]
            ) < MEET:
                lines[-1].append(stroke)
                continue
        lines.append([stroke])
    return lines


def _comes_back(last: Shape, stroke: Shape) -> bool:
    """Whether a line was ended at the top or the bottom of its frame, and resumes there."""
    level, both = last.points[-1][Y], Rect.union([last.box, stroke.box])
    at_edge = min(abs(level - both.top), abs(level - both.bottom)) < MEET
    return at_edge and abs(stroke.points[0][Y] - level) < MEET and not (last.is_level or stroke.is_level)


def line_trace(pieces: list[Shape], frame: PlotFrame) -> Trace:
    first = pieces[0]
    vertices = list(first.points)
    for piece in pieces[1:]:
        vertices += piece.points[dist(vertices[-1], piece.points[0]) < MEET :]
    # matplotlib repeats the last vertex of a line that it has simplified.
    if len(vertices) > 2 and vertices[-1] == vertices[-2]:
        vertices.pop()
    trace = Trace(SeriesLook(line=first.paint._replace(fill=None)), [], pieces[-1].order)
    cuts = {end for piece in pieces for end in (piece.points[0], piece.points[-1]) if _is_cut(end, frame)}
    for vertex in vertices:
        shown = vertex not in cuts and is_visible(vertex, first, frame)
        (trace.points if shown else trace.hidden).append(vertex)
    return trace


def _is_cut(end: Point, frame: PlotFrame) -> bool:
    """Where nothing is clipped, a line that leaves by the top or the bottom is ended there."""
    left, bottom, right, top = frame.box
    on_edge = min(abs(end[Y] - bottom), abs(end[Y] - top)) < MEET and left + MEET < end[X] < right - MEET
    return on_edge and frame.trims


def add_markers(
    lines: list[Trace], markers: list[FoundMarker], frame: Rect, left_out: LeftOut
) -> list[Trace]:
    """Put markers on the lines that pass through them. The rest make a series for each symbol."""
    free: dict[Symbol, dict[int, FoundMarker]] = defaultdict(dict)
    for rank, marker in enumerate(markers):
        free[marker.symbol][rank] = marker
    for line in lines:
        options = [
            (own, symbol) for symbol, group in free.items() if (own := _markers_on(line, symbol, group))
        ]
        if options:
            own, symbol = max(
                options, key=lambda option: (option[1].paint.color == line.look.color, len(option[0]))
            )
            _dress(line, [free[symbol].pop(rank) for rank in own], frame)
    scatters = [list(group.values()) for group in free.values() if group]
    by_shape = defaultdict(list)
    for group in scatters:
        by_shape[group[0].symbol.name].append(group)
    traces = list(lines)
    for groups in by_shape.values():
        if (len(groups) > 20 and sum(map(len, groups)) < 5 * len(groups)) or len(groups) > 60:
            left_out["colour scale(s): those points are one series"] += 1
            groups = [
                sorted((marker for group in groups for marker in group), key=lambda marker: marker.order)
            ]
        for group in groups:
            sizes = [marker.size for marker in group]
            left_out["scale(s) of marker sizes"] += max(sizes) > 1.2 * min(sizes)
            points = [marker.at for marker in group]
            traces.append(Trace(SeriesLook(symbol=group[0].symbol), points, group[0].order, median(sizes)))
    return traces


def _markers_on(line: Trace, symbol: Symbol, group: dict[int, FoundMarker]) -> list[int]:
    if not group or not line.points:
        return []
    run = _painted_after(line, group)
    ranks = list(group)
    distances, nearest = KDTree([marker.at for marker in group.values()]).query(line.points)
    own = sorted({ranks[index] for index in nearest[distances < MEET].tolist()})
    sample = [group[rank].at for rank in run[:: len(run) // 40 + 1]]
    if len(run) >= max(len(own), 2) and len(line.points) > 2 and _lie_on(line, sample):
        return run
    everywhere = (distances < MEET).sum() >= 0.9 * len(line.points)
    alike = bool(run) or line.look.color in (symbol.paint.fill, symbol.paint.stroke)
    whole = len(own) >= 0.9 * len(group)
    if len(own) < min(2, len(line.points)):
        return []
    return own if (everywhere and (alike or whole)) or (alike and whole and len(own) > 2) else []


def _painted_after(line: Trace, group: dict[int, FoundMarker]) -> list[int]:
    """matplotlib and R paint a line's markers straight after it. Hidden ones leave gaps in the order."""
    run: list[int] = []
    reached = line.order
    for rank, marker in group.items():
        if marker.order > line.order:
            hidden_between = bool(line.hidden) and (
                rank == run[-1] + 1 if run else marker.order - reached <= 1 + len(line.hidden)
            )
            if marker.order - reached > 1 and not hidden_between:
                break
            run.append(rank)
            reached = marker.shapes[-1].order
    return run


def _lie_on(line: Trace, points: list[Point]) -> bool:
    vertices = np.array(line.points)
    starts, steps = vertices[:-1], np.diff(vertices, axis=0)
    lengths = np.maximum((steps**2).sum(axis=1), 1e-12)
    strays = 0
    for point in points:
        along = np.clip(((point - starts) * steps).sum(axis=1) / lengths, 0, 1)
        strays += np.hypot(*(starts + along[:, None] * steps - point).T).min() > _SIMPLIFIED
    return strays <= 0.1 * len(points) * bool(line.hidden)


def _dress(line: Trace, markers: list[FoundMarker], frame: Rect) -> None:
    line.look = line.look._replace(symbol=markers[0].symbol)
    line.marker_size = markers[0].size
    places = [marker.at for marker in markers]
    # The corners of a staircase are not measurements.
    stairs = all(min(abs(a[X] - b[X]), abs(a[Y] - b[Y])) < MEET for a, b in pairwise(line.points))
    if stairs or len(places) >= len(line.points):
        line.points = places
        return
    # gnuplot ends a line where it leaves the frame, and that end has no marker.
    unmarked = [line.points[index] for index in np.flatnonzero(KDTree(places).query(line.points)[0] > MEET)]
    if unmarked and not any(frame.holds(point, -MEET) for point in unmarked):
        line.points, line.hidden = places, line.hidden + unmarked
        return
    # Only some points have a marker; one that is no vertex was simplified away from the line.
    distances, _ = KDTree(line.points).query(places)
    if extra := [place for place, distance in zip(places, distances, strict=True) if distance >= MEET]:
        line.points = sorted(line.points + extra)


def take_links(traces: list[Trace], strokes: list[Shape]) -> set[Shape]:
    """R's `type = "b"` joins markers with strokes that stop short of them."""
    used: set[Shape] = set()
    segments = [stroke for stroke in strokes if stroke.is_segment]
    for trace in traces:
        own = [segment for segment in segments if segment.paint.stroke == trace.look.color]
        if not trace.is_scatter or not own or len(own) * len(trace.points) > 10**5:
            continue
        links = [
            segment
            for start, end in pairwise(trace.points)
            for segment in own
            if abs(dist(start, segment.points[0]) - dist(segment.points[1], end)) < MEET
            and abs(2 * dist(start, segment.points[0]) + dist(*segment.points) - dist(start, end)) < MEET
        ]
        if len(links) >= max((len(trace.points) - 1) / 2, 1):
            trace.look = trace.look._replace(line=links[0].paint._replace(fill=None))
            used.update(links)
    return used
