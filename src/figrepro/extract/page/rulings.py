"""The tick marks and grid lines of one axis, and the label that belongs to each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from math import inf
from statistics import fmean, median_low

from figrepro.extract.model.axis import TickLabel
from figrepro.extract.model.geometry import MEET, TOUCH, Rect, X, Y
from figrepro.extract.model.ink import Shape, is_grey
from figrepro.extract.model.numerals import parse_numeral
from figrepro.extract.model.text import TextLine, paragraph
from figrepro.extract.page.index import IndexedPage

_LONGEST_TICK = 14
_FARTHEST_SPINE = 16
_LONGEST_TICK_SHARE = 0.2
_OVERHANG = 0.3
# A line is faint if it is at least this light in each channel, from 0 to 255, as it shows on paper.
_FAINT = 0xA0


@dataclass
class TickedSide:
    """A line that may carry ticks. Its labels are towards `outward`, which is −1 or 1."""

    level: float
    outward: int
    ticks: list[Shape]
    labels: list[TickLabel] = field(default_factory=list)
    # False where there are no marks, and the labels' own centres stand in for them.
    marked: bool = True

    @property
    def numeric(self) -> bool:
        return bool(self.labels) and all(parse_numeral(label.words) for label in self.labels)

    @property
    def labelled(self) -> bool:
        """Whether the labels make an axis, rather than being other text that stands near."""
        if len(self.labels) == 1 and (numeral := parse_numeral(self.labels[0].words)):
            return numeral.bare_power and len(self.ticks) > 1
        if self.numeric:
            return self.marked or len(self.labels) > 2
        if self.outward > 0:
            return len(self.labels) > 1 and self.marked and bool(self.ticks)
        return len(self.labels) > 1 or len(self.labels) == len(self.ticks) == 1


@dataclass
class Ruling:
    direction: int
    sides: list[TickedSide]
    grid: list[Shape]
    spines: list[Shape]

    @property
    def ticks(self) -> list[Shape]:
        return [tick for side in self.sides for tick in side.ticks]

    @property
    def labels(self) -> list[TextLine]:
        return [line for side in self.sides if side.labelled for label in side.labels for line in label.lines]

    @property
    def positions(self) -> list[float]:
        return sorted({round(mark.box.low(self.direction), 2) for mark in self.ticks + self.grid})


def find_ruling(
    box: Rect,
    direction: int,
    sheet: IndexedPage,
    is_clip: bool,
    overhang: float = _OVERHANG,
    narrow: bool = False,
) -> Ruling:
    """Ticks may lie up to `overhang` past the ends. Those of a `narrow` box may be as long as it is thick."""
    across = 1 - direction
    around = box.grown(_FARTHEST_SPINE + TOUCH)
    crossing = [
        stroke
        for stroke in sheet.strokes[across].touching(around)
        if box.low(direction) - overhang <= stroke.box.low(direction) <= box.high(direction) + overhang
    ]
    longest = min(_LONGEST_TICK, box.extent(across) * (1 if narrow else _LONGEST_TICK_SHARE))
    # Data is clipped to the frame, and ticks are not.
    unclipped = {s for s in crossing if s.box.extent(across) <= longest and not box.encloses(s.clip, 0.1)}

    # Unless they are just like others that are not.
    others = (
        s for way in (X, Y) for s in sheet.strokes[way].touching(around) if not box.encloses(s.clip, 0.1)
    )
    pens = {s.paint: s.box.size for s in others if s.box.size <= longest and is_grey(s.paint.color)}
    short = [s for s in crossing if s in unclipped or abs(s.box.size - pens.get(s.paint, inf)) < _OVERHANG]

    def ticks_on(level: float) -> list[Shape]:
        touching = [s for s in short if s.box.low(across) - TOUCH <= level <= s.box.high(across) + TOUCH]
        # Data that ends on the frame has another colour and length than the ticks.
        colors = Counter(tick.paint.stroke for tick in touching)
        usual = max(
            colors,
            key=lambda color: (is_grey(color or "#000000") and colors[color] > 1, colors[color]),
            default=None,
        )
        lengths = {round(tick.box.size, 1) for tick in touching if tick.paint.stroke == usual}
        return [tick for tick in touching if tick.paint.stroke == usual or round(tick.box.size, 1) in lengths]

    sides = [TickedSide(box.low(across), -1, ticks_on(box.low(across)))]
    sides.append(TickedSide(box.high(across), 1, ticks_on(box.high(across))))
    spines = []
    for stroke in sheet.strokes[direction].touching(around):
        level, share = stroke.box.low(across), stroke.box.extent(direction) / box.extent(direction)
        beyond = max(box.low(across) - level, level - box.high(across))
        if share < 0.3 or stroke.box.gap(box, direction) > -0.9 * stroke.box.extent(direction):
            continue
        if abs(beyond) <= TOUCH:
            if not box.encloses(stroke.clip, 0.1) or is_grey(stroke.paint.color):
                spines.append(stroke)
        elif (
            beyond > 0 or (is_clip and share > 0.93 and not box.encloses(stroke.clip, 0.1))
        ) and _evenly_long(ticks := ticks_on(level), across):
            # An axis set off from the frame, or drawn through the origin.
            spines.append(stroke)
            sides.append(TickedSide(level, 1 if level > box.high(across) else -1, ticks))
    grid = _grid([s for s in crossing if s.box.extent(across) > longest], sides, box, direction)
    for side in sides:
        _label(side, box, direction, grid, sheet)
    return Ruling(direction, sides, grid, spines)


def _evenly_long(ticks: list[Shape], across: int) -> bool:
    ends = Counter((round(tick.box.low(across), 1), round(tick.box.high(across), 1)) for tick in ticks)
    return max(ends.values(), default=0) >= 3


def _spans(stroke: Rect, frame: Rect, direction: int) -> bool:
    slack = TOUCH + 0.01 * frame.extent(direction)
    return (
        abs(stroke.low(direction) - frame.low(direction))
        < slack
        > abs(stroke.high(direction) - frame.high(direction))
    )


def _grid(lines: list[Shape], sides: list[TickedSide], box: Rect, direction: int) -> list[Shape]:
    """Lines across the frame that repeat in one paint, on the ticks. Others mark values."""

    def is_inner(at: float) -> bool:
        return box.low(direction) + TOUCH < at < box.high(direction) - TOUCH

    ticks = [tick for side in sides for tick in side.ticks]
    longest = max((tick.box.size for tick in ticks), default=0)
    ticked = [tick.box.low(direction) for tick in ticks]
    majors = {round(tick.box.low(direction), 1) for tick in ticks if tick.box.size > 0.9 * longest}
    inner_majors = sum(map(is_inner, majors))
    by_paint = defaultdict(list)
    for line in lines:
        by_paint[line.paint].append(line)
    grid = []
    for paint, pieces in by_paint.items():
        # gnuplot parts its grid round a key, so lines that only start at the frame count too.
        group = [line for line in pieces if _spans(line.box, box, 1 - direction)]
        started = [
            line for line in pieces if abs(line.box.low(1 - direction) - box.low(1 - direction)) < MEET
        ]
        inner = {at for line in group + (started if group else []) if is_inner(at := line.box.low(direction))}
        on_ticks = sum(any(abs(at - tick) < 2 * MEET for tick in ticked) for at in inner)
        faint = paint.opacity < 0.7 or min(bytes.fromhex(paint.color[1:])) >= _FAINT
        plain = is_grey(paint.color)
        if not ticked:
            is_grid = faint or (plain and len(group) > 2)
        elif faint and (plain or (len(group) > 2 and on_ticks > 1)):
            # Minor lines need no ticks, but then there is one between each two.
            is_grid = on_ticks > 0 or len(inner) >= len(majors) - 1
        else:
            is_grid = on_ticks == len(inner) and (on_ticks >= inner_majors or (plain and on_ticks > 2))
        if group and len({*inner, *(line.box.low(direction) for line in group)}) > 1 and inner and is_grid:
            grid += group
    return grid


def _label(side: TickedSide, box: Rect, direction: int, grid: list[Shape], sheet: IndexedPage) -> None:
    across = 1 - direction
    ends = [tick.box[across + 1 + side.outward] for tick in side.ticks]
    edge = max([side.level, *ends], key=lambda level: level * side.outward)

    def gap(text: TextLine) -> float:
        return (text.box[across + 1 - side.outward] - edge) * side.outward

    nearby = [
        text
        for text in sheet.texts.touching(box.grown(60))
        if -0.25 * text.size < gap(text) < max(2.6 * text.size, 14 if side.outward < 0 else 0)
        and text.box.gap(box, direction) < 0.3 * text.size
    ]
    if not nearby:
        return
    row = _first_row(nearby, [gap(text) for text in nearby], across)
    blocks = _blocks(row, sheet.texts.touching(box.grown(120)))
    # Major ticks choose first: a label is often nearly as close to a minor one.
    kinds = defaultdict(list)
    for mark in side.ticks + grid:
        is_tick = mark in side.ticks
        kinds[is_tick, round(mark.box.extent(across), 1) * is_tick, mark.paint.width].append(mark)
    ranked = [kinds[kind] for kind in sorted(kinds, reverse=True)]
    # A tick at a corner may be left out, or be lost in the other axis's spine.
    if ranked and side.outward < 0:
        corners = [
            Rect.spanning(direction, (at, at), (edge, edge))
            for at in (box.low(direction), box.high(direction))
        ]
        ranked.append([replace(ranked[0][0], box=corner, order=-1) for corner in corners])
    # But minor ticks may be the labelled ones, under headings at the major.
    rankings = [ranked, *([ranked[1:]] if len(ranked) > 2 and len(blocks) > len(ranked[0]) else [])]
    matches = (
        _match(blocks, each, direction, edge, alignment) for each in rankings for alignment in (0.5, 1, 0)
    )
    labels = max(matches, key=len)
    # Labels past the ends may be those of a panel that touches this one.
    expected = sum(
        box.low(direction) < _anchor(lines, direction, edge, 0.5) < box.high(direction) for lines in blocks
    )
    if len(labels) < 0.7 * expected or len(labels) < min(len(blocks), 2):
        labels = _between_ticks(blocks, side, direction, edge)
        close = side.outward < 0 or min(map(gap, row)) < 1.3 * row[0].size
        if close and len(side.ticks) < 2 and not labels:
            side.marked = False
            labels = [
                label
                for label in _unmarked(blocks, direction, edge)
                if box.low(direction) - 1 < label.position < box.high(direction) + 1
            ]
    elif (
        len(between := _between_ticks(blocks, side, direction, edge)) == len(blocks) > 1
        and _misfit(between, direction) < _misfit(labels, direction) / 2
    ):
        labels = between
    # A single text by a side is more often a title than a tick's label.
    if len(labels) == 1 and (
        side.outward > 0 or not (len(side.ticks) == 1 or parse_numeral(labels[0].words))
    ):
        labels = []
    side.labels = sorted(labels, key=lambda label: label.position)


def _unmarked(blocks: list[list[TextLine]], direction: int, edge: float) -> list[TickLabel]:
    """Labels at their middles, or slanted ones at their ends if those are the more evenly spaced."""

    def unevenness(labels: list[TickLabel]) -> float:
        gaps = [b - a for a, b in pairwise(sorted(label.position for label in labels))]
        return round(max(gaps, default=0) - min(gaps, default=0))

    slanted = not (blocks[0][0].runs_along(X) or blocks[0][0].runs_along(Y))
    options = (
        [TickLabel(_anchor(lines, direction, edge, alignment), lines) for lines in blocks]
        for alignment in ((0.5, 1) if slanted else (0.5,))
    )
    return min(options, key=unevenness)


def _first_row(texts: list[TextLine], gaps: list[float], across: int) -> list[TextLine]:
    """The largest set of texts side by side, leaving the axis's title and its offset behind."""

    def row_of(first: TextLine, distance: float) -> list[TextLine]:
        return [
            text
            for text, gap in zip(texts, gaps, strict=True)
            if abs(text.heading[X] - first.heading[X]) + abs(text.heading[Y] - first.heading[Y]) < 0.01
            and (
                abs(gap - distance) < 0.55 * first.size or text.box.gap(first.box, across) < -0.3 * text.size
            )
        ]

    nearest = sorted(zip(texts, gaps, strict=True), key=lambda pair: pair[1])
    rows = [row_of(text, gap) for text, gap in nearest[:3]]
    row = next((row for row in rows if len(row) > 1), rows[0])
    size = median_low(text.size for text in row)
    return [text for text in row if abs(text.size - size) < 0.05 * size or parse_numeral(text.words)]


def _blocks(row: list[TextLine], texts: Sequence[TextLine]) -> list[list[TextLine]]:
    """Each label's lines. A column of labels is evenly spaced as a paragraph is, and stays apart."""
    if all(parse_numeral(text.words) for text in row):
        return [[text] for text in row]
    blocks = {(lines := paragraph(text, texts))[0]: lines for text in row}
    return list(blocks.values()) if len(blocks) > 1 else [[text] for text in row]


def _anchor(lines: list[TextLine], direction: int, edge: float, alignment: float) -> float:
    """Where along the axis a label points. A slanted one does so with the end nearer to the axis."""
    box, first = Rect.union(line.box for line in lines), lines[0]
    if not (first.runs_along(X) or first.runs_along(Y)) and alignment == 1:
        return min(first.start, first.end, key=lambda end: abs(end[1 - direction] - edge))[direction]
    return box.low(direction) + alignment * box.extent(direction)


def _match(
    blocks: list[list[TextLine]], ranked: list[list[Shape]], direction: int, edge: float, alignment: float
) -> list[TickLabel]:
    size = blocks[0][0].size
    if alignment != 0.5 and blocks[0][0].runs_along(1 - direction) and direction == Y:
        return []
    waiting = {index: _anchor(lines, direction, edge, alignment) for index, lines in enumerate(blocks)}
    found: list[tuple[TickLabel, float]] = []
    for marks in ranked:
        places = {mark.box.low(direction) for mark in marks}
        # matplotlib paints each label straight after its mark, which settles crowded axes.
        before = {mark.order + 1: mark.box.low(direction) for mark in marks}
        in_turn = len({blocks[index][0].order for index in waiting} & before.keys()) == len(waiting) > 1
        for index, anchor in list(waiting.items()):
            place = (
                before[blocks[index][0].order] if in_turn else min(places, key=lambda at: abs(at - anchor))
            )
            rival = min(waiting.values(), key=lambda other: abs(other - place))
            taken = any(abs(label.position - place) < 0.05 for label, _ in found)
            if abs(place - anchor) < 0.7 * size and rival == anchor and not taken:
                found.append((TickLabel(place, blocks[index]), anchor - place))
                del waiting[index]
    # True labels all sit the same way beside their marks.
    shifts = sorted(shift for _, shift in found)
    return [label for label, shift in found if abs(shift - shifts[len(shifts) // 2]) < 0.4 * size]


def _between_ticks(
    blocks: list[list[TextLine]], side: TickedSide, direction: int, edge: float
) -> list[TickLabel]:
    """Spreadsheets tick the borders of categories, and label their middles."""
    borders = sorted({round(tick.box.low(direction), 1) for tick in side.ticks})
    middles = [(low + high) / 2 for low, high in pairwise(borders)]
    if side.outward > 0 or not middles or len(blocks) < min(3, len(middles)):
        return []
    for alignment in (0.5, 1):
        anchors = [_anchor(lines, direction, edge, alignment) for lines in blocks]
        places = [min(middles, key=lambda middle: abs(middle - anchor)) for anchor in anchors]
        reach = min(0.7 * blocks[0][0].size, (borders[1] - borders[0]) / 2)
        if len(set(places)) == len(places) and all(
            abs(a - b) < reach for a, b in zip(anchors, places, strict=True)
        ):
            return [TickLabel(place, lines) for place, lines in zip(places, blocks, strict=True)]
    return []


def _misfit(labels: list[TickLabel], direction: int) -> float:
    """How far labels are from being centred on their places."""
    return fmean(abs(Rect.union(line.box for line in lines).centre[direction] - at) for at, lines in labels)
