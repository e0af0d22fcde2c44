"""Finding legends: text with a sample of a line, marker or bar beside it."""

from dataclasses import dataclass
from typing import NamedTuple

from figrepro.extract.drawing import Box, Paint, Shape, X, Y, is_grey
from figrepro.extract.frames import Frame
from figrepro.extract.markers import Symbol, find_markers
from figrepro.extract.sheet import Sheet
from figrepro.extract.text import Text, joined, paragraph


class Look(NamedTuple):
    """How a series is painted, and so how its key is."""

    line: Paint | None = None
    symbol: Symbol | None = None
    bar: Paint | None = None

    @property
    def paints(self) -> list[Paint]:
        return [paint for paint in (self.bar, self.line, self.symbol and self.symbol.paint) if paint]

    @property
    def color(self) -> str:
        return self.paints[0].color


class Entry(NamedTuple):
    lines: list[Text]
    look: Look
    sample: list[Shape]
    surround: Shape | None

    @property
    def name(self) -> str:
        return joined(self.lines)

    @property
    def key(self) -> Box:
        return Box.union(shape.box for shape in self.sample)

    @property
    def key_first(self) -> bool:
        return self.key.left < self.lines[0].box.left


@dataclass(eq=False)
class Legend:
    entries: list[Entry]
    box: Box
    frame: Frame | None
    shapes: set[Shape]
    texts: list[Text]

    @property
    def framed(self) -> bool:
        surround = self.entries[0].surround
        return surround is not None and surround.paint.stroke not in (None, "#ffffff")


def find_legends(sheet: Sheet, frames: list[Frame]) -> list[Legend]:
    rulings = [ruling for frame in frames for ruling in frame.rulings]
    furniture = {shape for ruling in rulings for shape in (*ruling.ticks, *ruling.grid, *ruling.spines)}
    tick_labels = {label for ruling in rulings for label in ruling.labels}
    reach = Box.union(frame.box for frame in frames).grown(200)
    texts = [text for text in sheet.texts.touching(reach) if text.upright and text not in tick_labels]
    entries: list[Entry] = []
    used: set[Text] = set()
    for text in (text for text in texts if text not in used):
        entry = _entry([text], sheet, frames, furniture)
        if entry is None and 1 < len(lines := paragraph(text, texts)) < 4 and used.isdisjoint(lines):
            entry = _entry(lines, sheet, frames, furniture)
        if entry is not None:
            used.update(entry.lines)
            entries.append(entry)
    # In a row, a key belongs to the text after it rather than to a heading before it.
    leading = {shape for entry in entries if entry.key_first for shape in entry.sample}
    groups: list[list[Entry]] = []
    for entry in (entry for entry in entries if entry.key_first or leading.isdisjoint(entry.sample)):
        if group := next((group for group in groups if _belongs(entry, group)), None):
            group.append(entry)
        else:
            groups.append([entry])
    return [legend for group in groups if (legend := _legend(group, sheet, frames, texts))]


def _entry(lines: list[Text], sheet: Sheet, frames: list[Frame], furniture: set[Shape]) -> Entry | None:
    text, box = lines[0], Box.union(line.box for line in lines)
    em, level = text.size, box.centre[Y]
    row = [
        shape
        for shape in sheet.shapes.touching(
            Box(box.left - 16 * em, level - em / 2, box.right + 6 * em, level + em / 2)
        )
        if abs(shape.box.centre[Y] - level) < 0.45 * em
        and shape.box.width < 6 * em
        and shape.box.height < 3 * em
        and shape.box.gap(box, X) > -0.2 * em
        and shape not in furniture
    ]
    near = [shape for shape in row if shape.order < text.order and shape.box.left < box.left]
    # pgfplots centres its entries, so a short one stands far from its sample.
    seeds = [shape for shape in near if shape.box.gap(box, X) < 2.6 * em or shape.order == text.order - 1]
    # A key to the right of its text is painted straight after it.
    after = [shape for shape in row if 0 < shape.order - text.last_order < 4 and shape.box.left > box.left]
    only_data_before = all(any(frame.clips(seed) for frame in frames) for seed in seeds)
    if only_data_before and after and not any(frame.clips(after[0]) for frame in frames):
        near = seeds = [shape for shape in after if shape.box.gap(box, X) < 2.6 * em]
    if not seeds:
        return None
    seed = seeds[-1]
    surround = _surround(Box.union([seed.box, box]), seed, em, sheet, frames)
    since = surround.order if surround else seed.order - 40
    sample = [seed]
    for _ in range(2):
        key = Box.union(shape.box for shape in sample)
        sample = [s for s in near if s.order > since and s.clip == seed.clip and s.box.gap(key, X) < 0.3 * em]
    look = _look(sample, em)
    return Entry(lines, look, sample, surround) if look.paints else None


def _surround(entry: Box, key: Shape, em: float, sheet: Sheet, frames: list[Frame]) -> Shape | None:
    """The box painted behind a legend. A bar that happens to lie there is clipped, or coloured."""
    for shape in reversed(sheet.shapes.touching(entry)):
        box, fill = shape.box, shape.paint.fill
        if (
            0 < key.order - shape.order < 300
            and shape.is_outline
            and len(shape.points) in (4, 8, 9)
            and (shape.clip == key.clip or shape.clip.encloses(box, 1))
            and box.encloses(entry, 0.3 * em)
            and (not fill or is_grey(fill) or min(bytes.fromhex(fill[1:])) > 0xC8)
            and not any(
                box.encloses(frame.box, 1) or frame.clips(shape) > frame.clips(key) for frame in frames
            )
        ):
            rows = {round(text.box.bottom / em) for text in sheet.texts.touching(box)}
            if box.height < (3 * len(rows) + 1.5) * em:
                return shape
    return None


def _look(sample: list[Shape], em: float) -> Look:
    # ggplot2 paints a tile behind each key.
    shown = [
        shape
        for shape in sample
        if not (
            shape.is_rectangle and any(s.order > shape.order and shape.box.encloses(s.box) for s in sample)
        )
        or shape.box.size < 0.6 * em
    ]
    markers, rest = find_markers(shown, 3 * em)
    strokes = [shape for shape in rest if shape.runs_along(X) and shape.box.width > 0.4 * em]
    line = max(strokes, key=lambda shape: shape.box.width).paint._replace(fill=None) if strokes else None
    bars = [shape.paint for shape in shown if shape.is_rectangle and not shape.origin and not strokes]
    symbols = [m.symbol for m in markers if m.symbol.name != "square" or _is_square(m.shapes[0].box)]
    return Look(line, symbols[-1] if symbols else None, bars[-1] if bars else None)


def _is_square(box: Box) -> bool:
    return abs(box.width - box.height) < 0.1 * box.size


def _belongs(entry: Entry, group: list[Entry]) -> bool:
    text = entry.lines[0]
    if entry.surround or group[0].surround:
        return entry.surround is group[0].surround
    for other in group:
        beside = other.lines[0]
        if abs(beside.size - text.size) > 0.05 * text.size:
            continue
        column = abs(other.key.centre[X] - entry.key.centre[X]) < 0.05 * text.size
        if column and other.lines[-1].box.gap(text.box, Y) < 1.8 * text.size:
            return True
        row = abs(beside.box.bottom - text.box.bottom) < 0.15 * text.size
        if row and beside.box.gap(entry.key, X) < 8 * text.size:
            return True
    return False


def _legend(entries: list[Entry], sheet: Sheet, frames: list[Frame], texts: list[Text]) -> Legend | None:
    first = entries[0]
    lines = [line for entry in entries for line in entry.lines]
    box = Box.union([*(entry.key for entry in entries), *(line.box for line in lines)])
    under = [frame for frame in frames if any(frame.box.holds(entry.key.centre) for entry in entries)]
    frame = min(under, key=lambda frame: frame.box.area, default=None)
    if frame and not first.surround and not _is_legend_over_data(entries, frame):
        return None
    # The rules in a formula look like the keys of black lines.
    if (
        not (frame or first.surround)
        and len({entry.look for entry in entries}) == 1
        and is_grey(first.look.color)
    ):
        return None
    region = first.surround.box.grown(lines[0].size / 2) if first.surround else box.grown(0.7 * lines[0].size)
    start = (
        first.surround.order - 1 if first.surround else min(s.order for e in entries for s in e.sample) - 3
    )
    samples = {shape for entry in entries for shape in entry.sample}
    clips = {shape.clip for shape in samples}
    shapes = samples | {
        shape
        for shape in sheet.shapes.touching(region)
        if start <= shape.order <= lines[-1].order
        and region.encloses(shape.box)
        and (shape is first.surround or shape.clip in clips)
        and (not frame or not frame.clips(shape) or (first.surround and shape.order > start))
    }
    headings = [text for text in texts if first.surround and text.order > start and region.encloses(text.box)]
    return Legend(entries, first.surround.box if first.surround else box, frame, shapes, lines + headings)


def _is_legend_over_data(entries: list[Entry], frame: Frame) -> bool:
    """A labelled point also has a marker before its text, but it is clipped, or stands alone."""
    if len(entries) > 1:
        distinct = len({entry.look for entry in entries}) > 0.7 * len(entries)
        painted_in_turn = all(0 <= e.lines[0].order - e.sample[-1].order <= 1 for e in entries)
        return distinct or (painted_in_turn and not frame.clips(entries[0].sample[0]))
    look, sample, text = entries[0].look, entries[0].sample, entries[0].lines[0]
    echoes = [shape for shape in frame.content if shape not in sample and shape.paint.color == look.color]
    if text.order - sample[-1].order > 1 or not echoes:
        return False
    clipped_unlike_data = not frame.clips(sample[-1]) and any(map(frame.clips, echoes))
    spines = [spine.order for ruling in frame.rulings for spine in ruling.spines]
    painted_over_spines = bool(spines) and echoes[-1].order < min(spines) < sample[0].order
    return look.line is not None or clipped_unlike_data or painted_over_spines
