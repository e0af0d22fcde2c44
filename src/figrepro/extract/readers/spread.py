"""Error bars and bands, attached to the points that they surround."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from math import dist

from figrepro.extract.model.geometry import MEET, Rect, X, Y
from figrepro.extract.model.ink import Shape
from figrepro.extract.model.traces import LeftOut, Trace
from figrepro.extract.page.index import PlaceIndex


def take_error_bars(
    traces: list[Trace], strokes: list[Shape], direction: int, frame: Rect, left_out: LeftOut
) -> set[Shape]:
    """Record those along the value axis, count the others, and return the strokes that drew them."""
    used: set[Shape] = set()
    index_of_strokes = PlaceIndex(strokes)
    for way in (direction, 1 - direction):
        stems = [s for s in strokes if s.runs_along(way) and s not in used and not _spans(s, frame, way)]
        stems = [stem for stem in stems if stem.paint.dash == "solid"]
        spans = _spans_by_point(traces, stems, way)
        for (trace, index), own in spans.items():
            reach = Rect.union(stem.box for stem in own)
            caps = _caps(reach, way, index_of_strokes.touching(reach.grown(MEET)))
            used.update(own, caps)
            # A spec draws the error bars of points only along y.
            if way != (direction if trace.bars else Y):
                left_out["error bar(s) along the other axis"] += 1
            elif frame.encloses(reach, MEET):
                trace.errors[index] = reach.low(way), reach.high(way)
            else:
                left_out["error bar(s) cut off by the axis limits"] += 1
    return used


def _spans(stroke: Shape, frame: Rect, direction: int) -> bool:
    return stroke.box.extent(direction) > 0.98 * frame.extent(direction)


def _spans_by_point(
    traces: list[Trace], stems: list[Shape], way: int
) -> dict[tuple[Trace, int], list[Shape]]:
    if not stems:
        return {}
    side = 1 - way
    places = sorted(
        (point[side], rank, index)
        for rank, trace in enumerate(traces)
        for index, point in enumerate(trace.points)
    )
    found: dict[tuple[Trace, int], list[Shape]] = defaultdict(list)
    for stem in stems:
        low, high, at = stem.box.low(way), stem.box.high(way), stem.box.low(side)
        options = []
        for _, rank, index in places[bisect_left(places, (at - MEET,)) : bisect_right(places, (at + MEET,))]:
            trace = traces[rank]
            level = trace.points[index][way]
            if low - MEET <= level <= high + MEET:
                # pgfplots draws each half from the point outward.
                half = dist(stem.points[0], trace.points[index]) < MEET
                foreign = stem.paint.stroke not in [paint.color for paint in trace.look.paints]
                off_centre = 0 if half else abs(level - (low + high) / 2)
                full = len(found.get((trace, index), ())) > half
                options.append((full, off_centre > MEET, foreign, off_centre, rank, index))
        if options and not (best := min(options))[0]:
            found[traces[best[-2]], best[-1]].append(stem)
    # Strokes that only end at points, or touch just a few of them, are drop lines or pointers.
    counts = Counter(
        trace
        for (trace, index), own in found.items()
        if trace.bars or len(own) > 1 or min(dist(end, trace.points[index]) for end in own[0].points) > MEET
    )
    return {key: own for key, own in found.items() if counts[key[0]] >= min(len(key[0].points) / 2, 4)}


def _caps(stem: Rect, way: int, strokes: list[Shape]) -> list[Shape]:
    side = 1 - way
    return [
        stroke
        for stroke in strokes
        if abs(stroke.box.centre[side] - stem.low(side)) < MEET
        and stroke.box.extent(way) < MEET
        and min(abs(stroke.box.low(way) - end) for end in (stem.low(way), stem.high(way))) < MEET
    ]


def take_bands(traces: list[Trace], areas: list[Shape], frame: Rect) -> set[Shape]:
    """Record the areas that have an edge above and below each point of a line, and return them."""
    used = set()
    for area in areas:
        levels = defaultdict(list)
        for x, y in area.points:
            levels[round(x, 1)].append(y)
        if any(_is_shaded_under(trace, levels) for trace in traces):
            continue
        options = []
        for rank, trace in enumerate(traces):
            edges = ((index, y, levels.get(round(x, 1), [])) for index, (x, y) in enumerate(trace.points))
            band = {
                i: (min(ys), max(ys))
                for i, y, ys in edges
                if len(ys) > 1 and min(ys) - MEET < y < max(ys) + MEET
            }
            inside = sum(low + MEET < trace.points[i][Y] < high - MEET for i, (low, high) in band.items())
            if not trace.band and not trace.bars and inside > len(trace.points) / 2 < len(band):
                off_centre = sum(abs(trace.points[i][Y] - sum(ends) / 2) for i, ends in band.items()) / len(
                    band
                )
                options.append((area.paint.fill != trace.look.color, off_centre, rank, band))
        if options:
            *_, rank, band = min(options, key=lambda option: option[:3])
            traces[rank].band = {
                i: ends
                for i, ends in band.items()
                if all(frame.holds((traces[rank].points[i][X], y)) for y in ends)
            }
            used.add(area)
    return used


def _is_shaded_under(trace: Trace, levels: dict[float, list[float]]) -> bool:
    """An area between a line and a level floor is no band of the lines that pass through it."""
    return (
        trace.look.line is not None
        and len(trace.points) > 2
        and all(any(abs(y - edge) < MEET for edge in levels.get(round(x, 1), [])) for x, y in trace.points)
        and len({round(min(ys), 1) for ys in levels.values()}) == 1
    )
