"""The words round a frame: its axis labels, its title and its sub-caption."""

from typing import NamedTuple

from figrepro.extract.model.geometry import Rect, X, Y
from figrepro.extract.model.text import TextLine, joined, paragraph
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.prose import SUBCAPTION


class FrameTitles(NamedTuple):
    title: str
    subcaption: str
    labels: tuple[str, str]


def find_titles(
    frames: list[PlotFrame], texts: list[TextLine]
) -> tuple[dict[PlotFrame, FrameTitles], list[TextLine]]:
    """Each frame's titles, and the texts used for them. `texts` have no other use, and are in paint order."""
    free = list(texts)
    used: list[TextLine] = []

    def take(lines: list[TextLine]) -> str:
        used.extend(lines)
        free[:] = [text for text in free if text not in lines]
        return joined(lines)

    def outside(frame: PlotFrame) -> list[TextLine]:
        others = [other.box for other in frames if other is not frame.host]
        return [text for text in free if not any(box.holds(text.box.centre) for box in others)]

    edges = {frame: _with_tick_labels(frame) for frame in frames}
    labels = {
        frame: [take(_axis_label(frame.box, edges[frame], way, outside(frame), frames)) for way in (X, Y)]
        for frame in frames
    }
    # Where the top panel has `(a)` above it, a `(c)` below it is the title of the next.
    highest = max(frames, key=lambda frame: frame.box.top)
    lettered_above = SUBCAPTION.match(joined(_title(highest.box, outside(highest))))
    subcaptions = {
        frame: "" if lettered_above else take(_subcaption(edges[frame], outside(frame))) for frame in frames
    }
    titles = {frame: take(_title(frame.box, outside(frame))) for frame in frames}
    strips = {frame: take(_row_strip(frame.box, outside(frame))) for frame in frames}
    if any(strips.values()):
        columns, rows = _spread(titles, X, 1), _spread(strips, Y, 1)
        titles = {frame: ", ".join(filter(None, (columns[frame], rows[frame]))) for frame in frames}
    whole = Rect.union(frame.box for frame in frames)
    # Subfigures were drawn apart, and share nothing.
    for way in () if any(subcaptions.values()) else (X, Y):
        # One label may be centred on all the panels, or stand by only one of those in line.
        common = take(_axis_label(whole, Rect.union(edges.values()), way, outside(frames[0]), []))
        own = {frame: labels[frame][way] for frame in frames}
        # The middle panel may have taken that label for its own.
        middle = (text for frame, text in own.items() if abs(frame.box.centre[way] - whole.centre[way]) < 1)
        if sum(map(bool, own.values())) == 1:
            common = common or max(middle, default="")
        for frame, label in _spread(own, way, -1).items():
            labels[frame][way] = own[frame] or ("" if frame.host else label or common)
    return {f: FrameTitles(titles[f], subcaptions[f], (labels[f][X], labels[f][Y])) for f in frames}, used


def _spread(words: dict[PlotFrame, str], direction: int, side: int) -> dict[PlotFrame, str]:
    """A frame without words takes those of one in line with it: below or left of it if `side` is −1."""

    def lends(other: Rect, box: Rect) -> bool:
        beyond = (other.low(1 - direction) - box.low(1 - direction)) * side > 0
        return beyond and abs(other.low(direction) - box.low(direction)) < 1

    return {
        frame: text
        or next((lent for other, lent in words.items() if lent and lends(other.box, frame.box)), "")
        for frame, text in words.items()
    }


def _with_tick_labels(frame: PlotFrame) -> Rect:
    return Rect.union([frame.box, *(text.box for ruling in frame.rulings for text in ruling.labels)])


def _is_centred(text: TextLine, box: Rect, direction: int, slack: float = 0.03) -> bool:
    return (
        abs(text.box.centre[direction] - box.centre[direction])
        < slack * box.extent(direction) + 0.4 * text.size
    )


def _axis_label(
    box: Rect, edge: Rect, direction: int, texts: list[TextLine], frames: list[PlotFrame]
) -> list[TextLine]:
    across = 1 - direction

    def gap(text: TextLine) -> float:
        return edge.low(across) - text.box.high(across)

    options = [
        text
        for text in texts
        if -0.3 * text.size < gap(text) < 3.2 * text.size
        # Nothing but a label runs up the side of a chart, so it need not be well centred.
        and _is_centred(text, box, direction, 0.2 if direction == Y and text.runs_along(Y) else 0.03)
        and (text.runs_along(direction) or len(text.words) < 12)
        and text.box.extent(direction) < 1.6 * edge.extent(direction)
        and not SUBCAPTION.match(text.words)
        # What is nearer to the frame beyond is that frame's title.
        and not any(
            0 < text.box.low(across) - other.box.high(across) < gap(text)
            and other.box.gap(text.box, direction) < 0
            for other in frames
            if direction == X
        )
    ]
    lines = _short_paragraph(min(options, key=gap, default=None), texts)
    return [] if SUBCAPTION.match(joined(lines)) else lines


def _short_paragraph(first: TextLine | None, texts: list[TextLine]) -> list[TextLine]:
    """More than three lines are the paper's own text."""
    lines = paragraph(first, texts) if first else []
    return lines if len(lines) <= 3 else []


def _subcaption(edge: Rect, texts: list[TextLine]) -> list[TextLine]:
    options = [
        text
        for text in texts
        if SUBCAPTION.match(text.words)
        and 0 < edge.bottom - text.box.top < 5 * text.size
        and edge.left < text.box.centre[X] < edge.right
    ]
    return _short_paragraph(max(options, key=lambda text: text.box.top, default=None), texts)


def _title(box: Rect, texts: list[TextLine]) -> list[TextLine]:
    options = [
        text
        for text in texts
        if text.upright
        and 0 < text.box.bottom - box.top < 2.6 * text.size
        and (_is_centred(text, box, X) or abs(text.box.left - box.left) < 0.3 * text.size)
        and text.box.width < 1.5 * box.width
    ]
    return _short_paragraph(min(options, key=lambda text: text.box.bottom, default=None), texts)


def _row_strip(box: Rect, texts: list[TextLine]) -> list[TextLine]:
    """ggplot2 and seaborn name the rows of a grid of facets down their right side."""
    downward = (text for text in texts if text.heading[Y] < -0.99 and _is_centred(text, box, Y))
    return [text for text in downward if 0 < text.box.left - box.right < text.size][:1]
