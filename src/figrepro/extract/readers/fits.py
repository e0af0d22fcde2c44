"""Telling a fitted or reference line from measured points."""

from itertools import pairwise

import numpy as np

from figrepro.extract.model.geometry import MEET, Rect, X, Y
from figrepro.extract.model.traces import LeftOut, Trace

_STRAIGHT = 0.08
_DENSE = 20


def separate_fits(traces: list[Trace], frame: Rect, left_out: LeftOut) -> list[Trace]:
    """Mark the lines that come from a formula, and drop those that only guide the eye."""
    left_out["line(s) with no point inside the axes"] += sum(not trace.points for trace in traces)
    traces = [trace for trace in traces if trace.points]
    bare = [trace for trace in traces if trace.look.line and not trace.look.symbol]
    straight = [trace for trace in bare if is_straight(trace)]
    measured = [trace for trace in traces if trace not in straight and trace.points]
    scatters = [trace for trace in measured if trace.look.symbol and len(trace.points) > 1]
    kept = [trace for trace in traces if trace not in bare]
    for line in bare:
        vertices = len(line.points) + len(line.hidden)
        if line in straight:
            line.fit_of = next((trace for trace in scatters if is_least_squares(line, trace)), None)
            ruled = vertices == 2 or vertices >= _DENSE or line.look.paints[0].dash != "solid"
            # Measurements are seldom exactly in line, and are not named by an equation.
            ruled |= vertices > 4 and "=" in line.name and not any(_is_named_alike(line, t) for t in measured)
            line.fitted = bool(line.fit_of or (measured and ruled and not _is_short_series(line, measured)))
            if line.fitted and not line.fit_of and line.name:
                line.fit_of = _points_around(line, scatters, frame, by_color=True)
        elif _joins_other_points(line, traces, frame):
            line.fitted = True
        elif _is_smooth(line):
            line.fit_of = _points_around(line, scatters, frame, by_color=True)
            if not line.fit_of and vertices >= _DENSE / 2:
                line.fit_of = _points_around(line, scatters, frame, by_color=False)
            line.fitted = line.fit_of is not None
            # In a colour of its own, it may have been fitted to all the series at once.
            if line.fit_of and line.fit_of.look.color != line.look.color and len(scatters) > 1:
                line.fit_of, line.name = None, line.name or "fit"
        if line.fitted and line.band:
            left_out["band(s) round a fitted line"] += 1
            line.band = {}
        guide = line in straight and line.fitted and not line.fit_of and (not line.name or line.variant)
        # R joins letters used as markers with strokes that end short of the points.
        stub = vertices == 2 and not line.name and Rect.around(line.points).width < 0.4 * frame.width
        if guide or stub or _is_drop_line(line, frame) or (len(line.points) < 2 and line in straight):
            left_out["straight guide line(s)"] += 1
        else:
            kept.append(line)
    return [trace for trace in traces if trace in kept]


def _is_drop_line(line: Trace, frame: Rect) -> bool:
    """From one axis to a point, and on to the other axis."""
    vertices = line.points + line.hidden
    if len(vertices) != 3 or (line.name and not line.variant):
        return False
    box = Rect.around(vertices)
    corners = all(x in (box.left, box.right) and y in (box.bottom, box.top) for x, y in vertices)
    return corners and box.area > 0 and not frame.encloses(box, -0.06 * min(frame.width, frame.height))


def _is_named_alike(line: Trace, other: Trace) -> bool:
    """As `k = 1` and `k = 2` are, which are settings and not laws."""
    return line.name.partition("=")[:2] == other.name.partition("=")[:2]


def _is_short_series(line: Trace, measured: list[Trace]) -> bool:
    """Two measurements make a straight line too: at the x of other lines' points, and over less than all."""
    others = np.array([x for trace in measured if trace.look.line for x, _ in trace.points])
    own = np.array([x for x, _ in line.points])
    shared = len(others) > 0 and len(own) == 2 and np.abs(others[:, None] - own).min(axis=0).max() < _STRAIGHT
    return bool(line.name and shared and np.ptp(own) < np.ptp(others) - 1)


def _joins_other_points(line: Trace, traces: list[Trace], frame: Rect) -> bool:
    """A frontier, say: its corners are other series' points, which must not count twice."""
    points = {(round(x, 1), round(y, 1)) for trace in traces if trace.is_scatter for x, y in trace.points}
    corners = [(round(x, 1), round(y, 1)) for x, y in line.points if frame.holds((x, y), -MEET)]
    stairs = all(a[X] == b[X] or a[Y] == b[Y] for a, b in pairwise(corners))
    if stairs and len(corners) > 2:
        # Every other corner of a staircase is a point.
        return all(a in points or b in points for a, b in pairwise(corners))
    return len(corners) > 1 and points.issuperset(corners)


def is_straight(line: Trace) -> bool:
    points = np.array(line.points + line.hidden)
    centred = points - points.mean(axis=0)
    normal = np.linalg.eigh(centred.T @ centred)[1][:, 0]
    return bool(np.abs(centred @ normal).max() < _STRAIGHT)


def _is_smooth(line: Trace) -> bool:
    """No corner, and hardly a change in the way it bends."""
    if len(line.points) < 4:
        return False
    dx, dy = np.diff(np.array(line.points), axis=0).T
    turns = np.diff(np.arctan2(dy, dx))
    bends = np.sign(turns[np.abs(turns) > 0.02])
    return bool((dx > 0).all() and np.abs(turns).max() < 0.5 and (np.diff(bends) != 0).sum() <= 5)


def is_least_squares(line: Trace, scatter: Trace) -> bool:
    """Axes only stretch the page, so a fit made on it is the fit in the data's units, or in their logs."""
    (x, y), (line_x, line_y) = np.array(scatter.points).T, np.array(line.points + line.hidden).T
    if len(x) < 3 or np.ptp(x) < 1:
        return False
    slope = float(np.cov(x, y, bias=True)[0, 1] / x.var())
    return bool(np.abs(y.mean() + slope * (line_x - x.mean()) - line_y).max() < _STRAIGHT)


def _points_around(line: Trace, scatters: list[Trace], frame: Rect, by_color: bool) -> Trace | None:
    line_x, line_y = np.array(sorted(line.points + line.hidden)).T
    options = []
    for rank, scatter in enumerate(scatters):
        x, y = np.array(scatter.points).T
        beside = (x >= line_x[0] - 1) & (x <= line_x[-1] + 1)
        alike = scatter.look.color == line.look.color
        if beside.sum() >= max(3, len(x) / 2) and (alike if by_color else scatter.is_scatter):
            misses = np.interp(x[beside], line_x, line_y) - y[beside]
            if abs(np.median(misses)) < (0.15 if by_color else 0.05) * frame.height:
                options.append((float(np.abs(misses).mean()), rank))
    return scatters[min(options)[1]] if options else None
