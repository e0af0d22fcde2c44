"""Bars whose length is no value: those that stand for a failed run, and those drawn cut short."""

import re
from dataclasses import replace

from figrepro.extract.model.geometry import MEET, Rect
from figrepro.extract.model.ink import Shape
from figrepro.extract.model.text import TextLine
from figrepro.extract.model.traces import LeftOut, Trace
from figrepro.extract.page.index import PlaceIndex
from figrepro.extract.page.markers import FoundMarker, find_markers
from figrepro.extract.readers.bars import FoundBars

_FAILURE = re.compile(r"\W*(oom|out of mem\w*|n/a|time-? ?out|fail(ed|s)?|dnf)\W*", re.IGNORECASE)
_LARGEST_CROSS = 20


def without_false_bars(
    bars: FoundBars, shapes: list[Shape], texts: list[TextLine], left_out: LeftOut
) -> FoundBars:
    if not bars.traces:
        return bars
    way, taken = bars.direction, set(bars.shapes)
    remarks = [text for text in texts if not any(map(str.isdigit, text.words))]
    markers, rest = find_markers((shape for shape in shapes if shape not in taken), _LARGEST_CROSS)
    crosses = [marker for marker in markers if marker.symbol.name == "cross"]
    slashes = PlaceIndex(s for s in rest if s.paint.stroke and not (s.is_outline or s.is_level))

    def is_false(bar: Rect) -> bool:
        if breaks := _break_marks(bar, way, slashes):
            taken.update(breaks)
            left_out["bar(s) drawn with a break"] += 1
            return True
        marks = [c for c in crosses if _is_crossed_out(bar, way, c)] if bar.extent(way) < MEET else []
        taken.update(shape for cross in marks for shape in cross.shapes)
        missing = bool(marks) or any(_is_excused(bar, way, text) for text in remarks)
        left_out["bar(s) marked as having no value"] += missing
        return missing

    traces = [_only(t, [index for index, bar in enumerate(t.bars) if not is_false(bar)]) for t in bars.traces]
    return FoundBars(way, [trace for trace in traces if trace.bars], taken)


def _only(trace: Trace, kept: list[int]) -> Trace:
    starts = {new: trace.starts[old] for new, old in enumerate(kept) if old in trace.starts}
    return replace(
        trace, points=[trace.points[i] for i in kept], bars=[trace.bars[i] for i in kept], starts=starts
    )


def _is_excused(bar: Rect, way: int, text: TextLine) -> bool:
    """Any words by a bar of no length mean that it is not zero. A long bar may hold a name, though."""
    if not bar.low(1 - way) < text.box.centre[1 - way] < bar.high(1 - way):
        return False
    if bar.extent(way) < MEET:
        return text.box.high(way) > bar.low(way) and bar.gap(text.box, way) < 4 * text.size
    return bar.holds(text.box.centre) and bool(_FAILURE.fullmatch(text.words))


def _is_crossed_out(bar: Rect, way: int, cross: FoundMarker) -> bool:
    centred = abs(cross.at[1 - way] - bar.centre[1 - way]) < MEET
    return centred and abs(cross.at[way] - bar.low(way)) < 2.5 * cross.size


def _break_marks(bar: Rect, way: int, slashes: PlaceIndex[Shape]) -> list[Shape]:
    """One white slash right across the bar, or a pair in any colour. More would be a hatch."""
    width = bar.extent(1 - way)
    marks = [
        slash
        for slash in slashes.touching(bar)
        if abs(slash.box.centre[1 - way] - bar.centre[1 - way]) < 0.1 * width
        and 0.9 * width < slash.box.extent(1 - way) < 2 * width
        and bar.low(way) < slash.box.low(way) < slash.box.high(way) < bar.high(way)
    ]
    white = any(mark.paint.stroke == "#ffffff" for mark in marks)
    return marks if len(marks) == 2 or (white and len(marks) < 4) else []
