"""Naming series that no legend explains, from the text beside them."""

from collections import Counter, defaultdict
from dataclasses import replace
from math import dist, inf
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.geometry import Point, Rect, X, Y
from figrepro.extract.model.ink import SeriesLook, Shape, is_grey, same_color
from figrepro.extract.model.numerals import parse_numeral
from figrepro.extract.model.text import TextLine, joined, paragraph
from figrepro.extract.model.traces import ReadRule, Trace

_MOST_LABELLED_POINTS = 300
# In ems, from its point.
_FARTHEST_LABEL = 3


class _Note(NamedTuple):
    lines: list[TextLine]
    # What it speaks of is near here: its own box, or the tip of its pointer.
    target: Rect
    points_at: bool


def name_from_text(
    traces: list[Trace],
    texts: list[TextLine],
    pointers: list[Shape],
    rules: list[ReadRule],
    categories: ReadAxis,
) -> tuple[list[Trace], list[str]]:
    """The traces, with labelled points made series of their own, and the labels that fit no one series."""
    words = [text for text in texts if not parse_numeral(text.words) or text.words[-1].isalpha()]
    words = [text for text in words if any(map(str.isalnum, text.words))]
    blocks = [_with_number(lines, texts, words) for lines in paragraphs(words)]
    notes = [_note(lines, pointers if len(blocks) <= _MOST_LABELLED_POINTS else []) for lines in blocks]
    traces = _name_points(traces, notes)
    nameless = (
        [] if any(trace.name for trace in traces) else [t for t in traces if not (t.fitted or t.part_of)]
    )
    ends = _name_line_ends(nameless, words)
    notes = [note for note in notes if ends.isdisjoint(note.lines) and not _labels_a_rule(note, rules)]
    crowded = _name_series([trace for trace in nameless if not trace.name], notes, len(ends))
    _name_lone_bars(traces, categories)
    return traces, crowded


def paragraphs(words: list[TextLine]) -> list[list[TextLine]]:
    notes = {(lines := paragraph(text, words))[0]: lines for text in words}
    # Labels that merely happen to be stacked are not aligned.
    return [
        note
        for lines in notes.values()
        for note in ([lines] if _aligned(lines) else [[line] for line in lines])
    ]


def _with_number(lines: list[TextLine], texts: list[TextLine], words: list[TextLine]) -> list[TextLine]:
    """A name may end with a number on a line of its own, as `Claude` and `3.5` do."""
    last = lines[-1]
    following = (text for text in texts if 0 <= text.order - last.last_order <= 1 and text is not last)
    return lines + [t for t in following if t.continues(last) and _aligned([last, t]) and t not in words][:1]


def _note(lines: list[TextLine], pointers: list[Shape]) -> _Note:
    box, em = Rect.union(line.box for line in lines), lines[0].size
    tips = []
    for pointer in pointers:
        ends = pointer.points[0], pointer.points[-1]
        (gap, tail), (reach, tip) = sorted((box.distance(Rect(*end, *end)), end) for end in ends)
        if gap < 0.8 * em and reach > gap + 0.7 * em:
            # Drawn on backwards, a pointer runs into its note. A line that only passes by does not.
            x, y = (tail[way] + (tail[way] - tip[way]) * (gap + 0.3 * em) / dist(*ends) for way in (X, Y))
            if box.holds((x, y), 0.25 * em):
                tips.append((gap, Rect(*tip, *tip)))
    return _Note(lines, min(tips)[1] if tips else box, bool(tips))


def _labels_a_rule(note: _Note, rules: list[ReadRule]) -> bool:
    return is_grey(note.lines[0].color) and any(
        max(note.target.low(way) - position, position - note.target.high(way)) < 0.8 * note.lines[0].size
        for way, position, *_ in rules
    )


def name_rules(rules: list[ReadRule], texts: list[TextLine], traces: list[Trace]) -> list[ReadRule]:
    """A rule takes the one text that runs along it, unless that names a series or is a line of a note."""
    names = {trace.name for trace in traces}
    words = [text for text in texts if not parse_numeral(text.words) and text.words not in names]
    pairs = [
        (rule, text)
        for rule in rules
        for text in words
        if text.runs_along(1 - rule.direction)
        and abs(text.box.centre[rule.direction] - rule.position) < 1.1 * text.size
        and (is_grey(text.color) or same_color(text.color, rule.paint.color))
        # Nearer to a mark than to the rule, it may be that mark's label.
        and all(_distance(text.box, trace) > 0.8 * text.size for trace in traces)
        and len(paragraph(text, texts)) == 1
    ]
    uses = Counter(member for pair in pairs for member in pair)
    labels = {rule: text.words for rule, text in pairs if uses[rule] == uses[text] == 1}
    return [rule._replace(name=rule.name or labels.get(rule, "")) for rule in rules]


def _name_line_ends(traces: list[Trace], words: list[TextLine]) -> set[TextLine]:
    """Name lines from a column of plain labels, each level with the end of one. Returns those labels."""
    pairs = [
        (trace, text)
        for trace in traces
        if trace.look.line
        for x, y in [max(trace.points)]
        for text in words
        if is_grey(text.color) and 0 < text.box.left - x < 3 * text.size
        if abs(text.box.centre[Y] - y) < 0.3 * text.size
    ]
    uses = Counter(member for pair in pairs for member in pair)
    pairs = [(trace, text) for trace, text in pairs if uses[trace] == uses[text] == 1]
    if len(pairs) < max(2, len(traces) / 2):
        return set()
    for trace, text in pairs:
        trace.name = text.words
    return {text for _, text in pairs}


def _aligned(lines: list[TextLine]) -> bool:
    edges = zip(*((line.box.left, line.box.centre[X], line.box.right) for line in lines), strict=True)
    return len({line.color for line in lines}) == 1 and any(max(edge) - min(edge) < 0.1 for edge in edges)


def _name_points(traces: list[Trace], notes: list[_Note]) -> list[Trace]:
    """Where most unnamed points have a label of their own, make each a series of that name."""
    scatters = [
        trace
        for trace in traces
        if trace.is_scatter and not trace.part_of and (not trace.name or trace.variant)
    ]
    points = [(trace, index) for trace in scatters for index in range(len(trace.points))]
    if not points or not len(points) / 2 <= len(notes) <= _MOST_LABELLED_POINTS:
        return traces
    boxes = [note.target for note in notes]
    places = [trace.points[index] for trace, index in points]
    em = notes[0].lines[0].size
    costs = np.array([[box.distance(Rect(*place, *place)) / em for box in boxes] for place in places])
    costs[_usual_offset(places, boxes, costs, em)] = 0
    pairs = zip(*linear_sum_assignment(np.minimum(costs, _FARTHEST_LABEL)), strict=True)
    labels = {
        points[row]: joined(notes[column].lines)
        for row, column in pairs
        if costs[row, column] < _FARTHEST_LABEL
    }
    if len(labels) < len(points) / 2:
        return traces
    named = [trace for trace in traces if trace not in scatters]
    for trace in scatters:
        for index in (index for index in range(len(trace.points)) if (trace, index) in labels):
            named.append(
                replace(trace.part([index]), name=labels[trace, index], variant="", point_label=True)
            )
        if rest := [index for index in range(len(trace.points)) if (trace, index) not in labels]:
            named.append(trace.part(rest))
    return named


def _usual_offset(places: list[Point], boxes: list[Rect], costs: np.ndarray, em: float) -> np.ndarray:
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


def _name_series(traces: list[Trace], notes: list[_Note], named_already: int) -> list[str]:
    """A note names the series of its own colour, or the one that it is clearly nearest to.

    Returns the notes that were not used because they lie along the same series as others.
    """
    open_traces = [trace for trace in traces if not trace.bars]
    crowded: list[str] = []
    labels: dict[Trace, _Note] = {}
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
                labels[trace] = own[0]
            elif trace.is_scatter:
                crowded += (joined(note.lines) for note in own)
        open_traces = [trace for trace in open_traces if trace not in claims]
        notes = [note for note in notes if not any(note in own for own in claims.values())]
    for trace, note in labels.items():
        # Labels come in sets. One alone is as likely a remark on a point, unless its colour ties it.
        if len(labels) + named_already > 1 or _has_color_of(note, trace):
            trace.name = joined(note.lines)
    return crowded


def _has_color_of(note: _Note, trace: Trace) -> bool:
    color = note.lines[0].color
    return same_color(trace.look.color, color) and not is_grey(color)


def _labelled_by(note: _Note, traces: list[Trace]) -> Trace | None:
    colored = [trace for trace in traces if _has_color_of(note, trace)]
    if len(colored) == 1:
        return colored[0]
    gaps = {trace: _distance(note.target, trace) / note.lines[0].size for trace in colored or traces}
    nearest, runner_up, *_ = [*sorted(gaps.values()), inf]
    reach = 0.6 if note.points_at else 1.5
    return min(gaps, key=gaps.__getitem__) if nearest < reach and runner_up > 1.5 * nearest + 0.1 else None


def _distance(box: Rect, trace: Trace) -> float:
    points = np.array(trace.points)
    if trace.look.line and 1 < len(points) < 200:
        points = np.linspace(points[:-1], points[1:], 20).reshape(-1, 2)
    outside = np.maximum(np.maximum(box[:2] - points, points - box[2:]), 0)
    return float(np.hypot(*outside.T).min())


def _name_lone_bars(traces: list[Trace], axis: ReadAxis) -> None:
    """Bars that each have a colour of their own, and no legend, are named by their labels."""
    bars = [trace for trace in traces if trace.bars]
    labels = [axis.nearest(trace.points[0][axis.direction]).words for trace in bars]
    one_each = 1 < len(set(labels)) == sum(len(trace.bars) for trace in bars)
    if one_each and not any(trace.name for trace in bars):
        for trace, label in zip(bars, labels, strict=True):
            trace.name, trace.point_label = label, True


def distinct_names(traces: list[Trace], numbering: dict[SeriesLook, int]) -> dict[Trace, str]:
    """A name for each trace. One that is more than the figure's own words shows a doubt about the series."""
    names: dict[Trace, str] = {}
    seen: Counter[str] = Counter()
    for trace in sorted(traces, key=lambda trace: (trace.part_of is not None, trace.fitted)):
        name = trace.name
        # A legend may show only the fit, and then its entry names the points too.
        keyed = any(
            other.name == name and not other.variant and other.fit_of is not trace for other in traces
        )
        siblings = {other.variant for other in traces if other.name == name and not other.fitted}
        if trace.part_of in names and (not name or seen[name]):
            name = f"{name or names[trace.part_of]} ({'outliers' if trace.is_scatter else 'band'})"
        elif trace.fit_of in names and (not name or trace.variant or seen[name]):
            name = f"{names[trace.fit_of]} (fit)"
        elif trace.fitted and (not name or trace.variant):
            name = "guide"
        elif trace.variant and (keyed or len(siblings) > 1):
            name += f" ({trace.variant})"
        name = name or f"series {numbering.setdefault(trace.look, len(numbering) + 1)}"
        seen[name] += 1
        names[trace] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return names
