"""Naming series from a legend, by colour, marker and dash, or else from the text beside them."""

from collections import Counter, defaultdict
from dataclasses import replace
from math import inf

import numpy as np
from scipy.optimize import linear_sum_assignment

from figrepro.extract.drawing import Box, Paint, Point, X, Y, is_grey
from figrepro.extract.legends import Entry, Look
from figrepro.extract.numerals import parse_numeral
from figrepro.extract.text import Text, joined, paragraph
from figrepro.extract.traces import Trace

_MOST_LABELLED_POINTS = 300


def name_from_legend(traces: list[Trace], entries: list[Entry]) -> None:
    costs = [[_mismatch(trace.look, entry.look) for entry in entries] for trace in traces]
    best_for_entry = [min(column) for column in zip(*costs, strict=True)]
    colors = {paint.color for trace in traces for paint in trace.look.paints}
    # seaborn and ggplot2 explain dashes and markers apart from colours, with keys in grey.
    neutral = [entry for entry in entries if is_grey(entry.look.color) and entry.look.color not in colors]
    for trace, row in zip(traces, costs, strict=True):
        least = min(row, default=inf)
        names = {
            e.name
            for e, cost, best in zip(entries, row, best_for_entry, strict=True)
            if cost == least == best < inf
        }
        same_color = {entry.name for entry in entries if _same_color(entry.look.color, trace.look.color)}
        forms = {entry.name for entry in neutral if _same_form(trace.look, entry.look)}
        if len(same_color) == 1 and len(forms) == 1 and len(neutral) > 1:
            trace.name = f"{same_color.pop()}, {forms.pop()}"
        elif len(names) == 1:
            trace.name = names.pop()
        elif len(same_color) == 1 and not is_grey(trace.look.color):
            trace.name, trace.variant = same_color.pop(), _form(trace.look)


def _same_color(one: str | None, other: str | None) -> bool:
    if not (one and other):
        return one == other
    return max(abs(a - b) for a, b in zip(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]), strict=True)) <= 2


def _mismatch(look: Look, key: Look) -> float:
    """Infinite where the two contradict each other; otherwise how much one has that the other lacks."""
    if look.bar:
        if not key.bar or not _same_color(look.bar.color, key.bar.color):
            return inf
        return inf if set(look.bar.hatch) != set(key.bar.hatch) else _nuances(look.bar, key.bar)
    cost = 10.0 * ((look.line is None) != (key.line is None)) + 10 * (
        (look.symbol is None) != (key.symbol is None)
    )
    if look.line and key.line:
        if not _same_color(look.line.stroke, key.line.stroke) or look.line.dash != key.line.dash:
            return inf
        cost += _nuances(look.line, key.line)
    if look.symbol and key.symbol:
        mine, theirs = look.symbol.paint, key.symbol.paint
        if look.symbol.name != key.symbol.name or not _same_color(mine.color, theirs.color):
            return inf
        cost += _nuances(mine, theirs)
    return cost if cost < 20 and ((look.line and key.line) or (look.symbol and key.symbol)) else inf


def _nuances(one: Paint, other: Paint) -> float:
    rhythms = [
        [round(length / paint.rhythm[0], 1) for length in paint.rhythm if paint.rhythm[0]]
        for paint in (one, other)
    ]
    return (
        2 * (not _same_color(one.fill, other.fill))
        + (not _same_color(one.stroke, other.stroke))
        + (rhythms[0] != rhythms[1])
        + (one.hatch != other.hatch)
        + 0.5 * (one.rhythm != other.rhythm)
        + 0.5 * (one.opacity != other.opacity)
        + 0.25 * (one.width != other.width)
    )


def _same_form(look: Look, key: Look) -> bool:
    dashes = [look.line.dash == key.line.dash] if look.line and key.line else []
    symbols = [look.symbol.name == key.symbol.name] if look.symbol and key.symbol else []
    hatches = [look.bar.hatch == key.bar.hatch] if look.bar and key.bar else []
    return all(dashes + symbols + hatches or [False])


def _form(look: Look) -> str:
    if look.line and not look.symbol and look.line.opacity < 0.5:
        return "faint"
    return look.symbol.name if look.symbol else look.line.dash if look.line else "bars"


def notes_of(texts: list[Text]) -> list[list[Text]]:
    """Texts that could be names, each with its further lines."""
    words = [text for text in texts if not parse_numeral(text.words) or text.words[-1].isalpha()]
    notes = {(lines := paragraph(text, words))[0]: lines for text in words}
    # Labels that merely happen to be stacked are not aligned.
    return [
        note
        for lines in notes.values()
        for note in ([lines] if _aligned(lines) else [[line] for line in lines])
    ]


def _aligned(lines: list[Text]) -> bool:
    edges = zip(*((line.box.left, line.box.centre[X], line.box.right) for line in lines), strict=True)
    return len({line.color for line in lines}) == 1 and any(max(edge) - min(edge) < 0.1 for edge in edges)


def name_points(traces: list[Trace], notes: list[list[Text]]) -> list[Trace]:
    """Where most unnamed points have a label of their own, make each a series of that name."""
    scatters = [trace for trace in traces if trace.is_scatter and (not trace.name or trace.variant)]
    points = [(trace, index) for trace in scatters for index in range(len(trace.points))]
    if not points or not len(points) / 2 <= len(notes) <= _MOST_LABELLED_POINTS:
        return traces
    boxes = [Box.union(line.box for line in note) for note in notes]
    places = [trace.points[index] for trace, index in points]
    em = notes[0][0].size
    costs = np.array([[box.distance(Box(*place, *place)) / em for box in boxes] for place in places])
    costs[_usual_offset(places, boxes, costs, em)] = 0
    pairs = zip(*linear_sum_assignment(np.minimum(costs, 3)), strict=True)
    labels = {points[row]: joined(notes[column]) for row, column in pairs if costs[row, column] < 2}
    if len(labels) < len(points) / 2:
        return traces
    named = [trace for trace in traces if trace not in scatters]
    for trace in scatters:
        for index in (index for index in range(len(trace.points)) if (trace, index) in labels):
            named.append(
                replace(_part(trace, [index]), name=labels[trace, index], variant="", point_label=True)
            )
        if rest := [index for index in range(len(trace.points)) if (trace, index) not in labels]:
            named.append(_part(trace, rest))
    return named


def _usual_offset(places: list[Point], boxes: list[Box], costs: np.ndarray, em: float) -> np.ndarray:
    """The pairs in which the label stands as most labels do, which settles a crowd."""
    near = np.argwhere(costs < 2).tolist()
    offsets = {
        (row, column): [
            (share, round((boxes[column].left + share * boxes[column].width - places[row][X]) / em * 10),
             round((boxes[column].bottom - places[row][Y]) / em * 10))
            for share in (0, 0.5, 1)
        ]
        for row, column in near
    }  # fmt: skip
    counts = Counter(offset for options in offsets.values() for offset in options)
    usual = np.zeros(costs.shape, dtype=bool)
    for pair, options in offsets.items():
        usual[pair] = any(counts[offset] >= 3 for offset in options)
    return usual


def _part(trace: Trace, indices: list[int]) -> Trace:
    errors = {new: trace.errors[old] for new, old in enumerate(indices) if old in trace.errors}
    return replace(trace, points=[trace.points[index] for index in indices], errors=errors, band={})


def name_from_notes(traces: list[Trace], notes: list[list[Text]]) -> list[str]:
    """A note names the series of its own colour, or the one that it is clearly nearest to.

    Returns the notes that were not used because they lie along the same series as others.
    """
    open_traces = [trace for trace in traces if not trace.bars]
    crowded: list[str] = []
    # Each name that is settled may leave a doubtful note with only one series near it.
    while open_traces and len(notes) <= _MOST_LABELLED_POINTS:
        claims = defaultdict(list)
        for note in notes:
            if trace := _labelled_by(note, open_traces):
                claims[trace].append(note)
        if not claims:
            break
        for trace, own in claims.items():
            if len(own) == 1:
                trace.name = joined(own[0])
            elif trace.is_scatter:
                crowded += map(joined, own)
        open_traces = [trace for trace in open_traces if trace not in claims]
        notes = [note for note in notes if not any(note in own for own in claims.values())]
    return crowded


def _labelled_by(note: list[Text], traces: list[Trace]) -> Trace | None:
    box, color, em = Box.union(line.box for line in note), note[0].color, note[0].size
    colored = [trace for trace in traces if _same_color(trace.look.color, color) and not is_grey(color)]
    if len(colored) == 1:
        return colored[0]
    gaps = {trace: _distance(box, trace) / em for trace in colored or traces}
    nearest, runner_up, *_ = [*sorted(gaps.values()), inf]
    return min(gaps, key=gaps.__getitem__) if nearest < 1.5 and runner_up > 1.5 * nearest + 0.1 else None


def _distance(box: Box, trace: Trace) -> float:
    points = np.array(trace.points)
    if trace.look.line and 1 < len(points) < 200:
        points = np.linspace(points[:-1], points[1:], 20).reshape(-1, 2)
    outside = np.maximum(np.maximum(box[:2] - points, points - box[2:]), 0)
    return float(np.hypot(*outside.T).min())
