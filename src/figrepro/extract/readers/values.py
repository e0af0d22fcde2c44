"""From positions on the page to rows of values."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median

from figrepro.extract.model.axis import PRINTED, Calibration, ReadAxis, ReadTick
from figrepro.extract.model.errors import UnreadableError
from figrepro.extract.model.figure import Datum
from figrepro.extract.model.geometry import AXIS_NAMES, MEET, Point, Rect, X, Y
from figrepro.extract.model.traces import Trace

_DATE = re.compile(r"\d[-/:]\d|\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)")


def point_rows(trace: Trace, axes: tuple[ReadAxis, ReadAxis]) -> list[Datum]:
    for axis in axes:
        _check_at_ticks([point[axis.direction] for point in trace.points], axis, bool(trace.look.line))
    rows = []
    for index, point in enumerate(trace.points):
        (x, at_x), (y, at_y) = _read(axes[X], point[X]), _read(axes[Y], point[Y])
        error, band = (_span(axes[Y].scale, spans.get(index)) for spans in (trace.errors, trace.band))
        rows.append(Datum(x, y, (at_x, at_y), error, band))
    return rows


def _check_at_ticks(positions: list[float], axis: ReadAxis, joined: bool) -> None:
    """Without a scale, a point between two labels has no value, unless it was nudged off its category."""
    if axis.scale:
        return
    shifts = [(position - axis.nearest(position).position) / axis.spacing for position in positions]
    named = axis.ticks[0].value is None
    dodged = len(shifts) > 1 and max(shifts) - min(shifts) < 0.02
    jittered = named and not joined and not any(_DATE.search(tick.words) for tick in axis.ticks)
    if max(map(abs, shifts)) > (0.4 if dodged or jittered else 0.02):
        reason = "are not numbers" if named else "fit neither a linear nor a log scale"
        raise UnreadableError(
            f"the {AXIS_NAMES[axis.direction]} labels {reason}, and points lie between them"
        )


def _read(axis: ReadAxis, position: float) -> tuple[float, float]:
    """The value at a position, and the position of that value once it is rounded."""
    tick = axis.nearest(position)
    if axis.scale:
        # A point on a tick has the tick's value, which may be 1048576 rather than a round number.
        on_tick = abs(tick.position - position) <= axis.scale.uncertainty < MEET
        value = tick.value if on_tick and tick.value is not None else axis.scale.read(position)
        return value, axis.scale.position(value)
    return axis.ticks.index(tick) if tick.value is None else tick.value, tick.position


def _span(
    scale: Calibration | None, ends: tuple[float, float] | None, base: float = 0
) -> tuple[float, float] | None:
    if not (scale and ends):
        return None
    low, high = sorted(scale.rounded(scale.value(end) - base, end) for end in ends)
    return low, high


def bar_rows(
    trace: Trace, everyone: list[Trace], axes: tuple[ReadAxis, ReadAxis], direction: int
) -> list[Datum]:
    scale, across = axes[direction].scale, 1 - direction
    assert scale is not None
    groups = _group_labels(everyone, axes[across])
    middles = _group_middles(everyone, across)
    at_ticks = _stand_at_ticks(everyone, axes[across])
    rows = []
    for index, point in enumerate(trace.points):
        base = scale.value(trace.starts[index]) if index in trace.starts else 0
        value = scale.rounded(scale.value(point[direction]) - base, point[direction])
        if axes[direction].source == PRINTED:
            value = _printed_value(axes[direction], point[direction])
        tick = groups.get(trace.bars[index]) or axes[across].nearest(point[across])
        middle = middles.get(trace.bars[index], point[across])
        category = tick.words if at_ticks else _read(axes[across], middle)[0]
        end = scale.position(value + base)
        at: Point = (point[X], end) if direction == Y else (end, point[Y])
        rows.append(Datum(category, value, at, _span(scale, trace.errors.get(index), base)))
    if len({row.x for row in rows}) < len(rows):
        raise UnreadableError("several bars of one series stand at the same label")
    return rows


def _printed_value(axis: ReadAxis, end: float) -> float:
    tick = axis.nearest(end)
    if tick.value is None or abs(tick.position - end) > MEET:
        raise UnreadableError("some bars have no number printed on them, and the axis has no labels")
    return tick.value


def _groups(traces: list[Trace], way: int) -> list[list[tuple[Rect, Trace]]]:
    """Runs of bars of several series that stand closer to each other than to the next run."""
    bars = sorted(((bar, trace) for trace in traces for bar in trace.bars), key=lambda pair: pair[0].low(way))
    gaps = [one.gap(other, way) for (one, _), (other, _) in pairwise(bars)]
    if len(traces) < 2:
        return []
    within = max(min(gaps), 0) + 3 * MEET
    cuts = [index + 1 for index, gap in enumerate(gaps) if gap > within]
    return [bars[start:end] for start, end in pairwise([0, *cuts, len(bars)])] if cuts else []


def _group_middles(traces: list[Trace], way: int) -> dict[Rect, float]:
    """Along a scale, bars side by side were moved apart from one value, in the middle of their group."""
    groups = _groups(traces, way)
    orders = {tuple(trace for _, trace in group) for group in groups}
    if len(orders) != 1 or len(set(order := orders.pop())) != len(order):
        return {}
    return {bar: Rect.union(bar for bar, _ in group).centre[way] for group in groups for bar, _ in group}


def _group_labels(traces: list[Trace], axis: ReadAxis) -> dict[Rect, ReadTick]:
    """Each bar's label, where each group has one label, in its middle or not."""
    way = axis.direction
    labels = {}
    shifts = defaultdict(list)
    for group in _groups(traces, way):
        box = Rect.union(bar for bar, _ in group)
        ticks = [tick for tick in axis.ticks if box.low(way) - MEET < tick.position < box.high(way)]
        if len(ticks) != 1:
            return {}
        for bar, trace in group:
            labels[bar] = ticks[0]
            shifts[trace].append(bar.low(way) - ticks[0].position)
    return labels if all(max(own) - min(own) < 0.2 for own in shifts.values()) else {}


def _stand_at_ticks(traces: list[Trace], axis: ReadAxis) -> bool:
    """Whether bars are grouped round labels, rather than placed along a scale as a histogram's are."""
    if _group_labels(traces, axis):
        return True
    way = axis.direction
    bars = [bar for trace in traces for bar in trace.bars]
    reach = min(axis.spacing / 2, len(traces) * max(bar.extent(way) for bar in bars))
    if any(abs(axis.nearest(bar.centre[way]).position - bar.centre[way]) > reach for bar in bars):
        if axis.scale:
            return False
        raise UnreadableError("some bars have no label on the axis")
    if not axis.scale:
        return True
    shifts = [
        [bar.centre[way] - axis.nearest(bar.centre[way]).position for bar in trace.bars] for trace in traces
    ]
    steady = all(max(own) - min(own) < 0.1 for own in shifts)
    return steady and (len(traces) > 1 or abs(shifts[0][0]) < 0.1)


def bar_thickness(traces: list[Trace], axis: ReadAxis, direction: int) -> float:
    way = 1 - direction
    places = sorted({round(bar.centre[way], 1) for trace in traces for bar in trace.bars})
    pitch = min((b - a for a, b in pairwise(places)), default=axis.spacing)
    width = median(bar.extent(way) for trace in traces for bar in trace.bars)
    if _stand_at_ticks(traces, axis):
        abreast = max(Counter(axis.nearest(place) for place in places).values())
        return min(abreast * width / axis.spacing, 1)
    return min(width / pitch, 1)
