"""Reading a page: its figures, with each panel either extracted or skipped for a reason."""

from collections import Counter, defaultdict
from contextlib import suppress

from figrepro.base import limits
from figrepro.base.errors import listing
from figrepro.extract.axes.from_bar_labels import axis_of_printed_values
from figrepro.extract.axes.of_frame import calibrate
from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.errors import UnlabelledError, UnreadableError
from figrepro.extract.model.figure import ReadFigure
from figrepro.extract.model.geometry import Rect, X, Y
from figrepro.extract.model.ink import SeriesLook
from figrepro.extract.naming.bars_by_legend import axis_of_keyed_bars
from figrepro.extract.page.captions import FoundCaption, caption_of, find_captions
from figrepro.extract.page.frames import PlotFrame, find_frames
from figrepro.extract.page.index import IndexedPage
from figrepro.extract.page.legends import FoundLegend, find_legends
from figrepro.extract.page.titles import FrameTitles, find_titles
from figrepro.extract.readers.unsupported import refuse_lookalikes
from figrepro.extract.sources.pdf import OpenPdf
from figrepro.extract.vector.panels import read_panels

_RASTER = "a raster image: it holds pixels, not data"
_LONGEST_LABEL = 30
_NO_AXES = "no axes with ticks or grid lines, so not a chart that can be calibrated"


def read_page(paper: OpenPdf, page: int) -> list[ReadFigure]:
    try:
        figures, sideways = _read_sheet(IndexedPage(paper.drawing(page)), page, 0)
        for turns, numbers in sideways.items():
            turned, _ = _read_sheet(IndexedPage(paper.drawing(page, turns)), page, turns)
            if len(turned) == len(numbers) == 1:
                turned[0].number = turned[0].number or numbers[0]
            figures += turned or [ReadFigure(page, numbers[0], skipped=["its axes are turned or mirrored"])]
    except UnreadableError as reason:
        return [ReadFigure(page, None, skipped=[str(reason)])]
    return figures


def _read_sheet(
    sheet: IndexedPage, page: int, turns: int
) -> tuple[list[ReadFigure], dict[int, list[str | None]]]:
    """The upright figures, and the numbers of the others by the quarter turns that they need."""
    captions = find_captions(sheet)
    groups: dict[FoundCaption | None, list[PlotFrame]] = {caption: [] for caption in captions}
    everywhere = find_frames(sheet)
    for frame in everywhere:
        groups.setdefault(caption_of(frame.box, captions, sheet.box), []).append(frame)
    legends = find_legends(sheet, everywhere) if everywhere else []
    large = [picture.box for picture in sheet.bitmaps if min(picture.box.width, picture.box.height) > 50]
    pictured = {caption_of(box, captions, sheet.box) for box in large}
    if None in pictured and not groups:
        groups[None] = []
    figures, sideways = [], defaultdict(list)
    for caption, frames in groups.items():
        figure = ReadFigure(
            page, caption.number if caption else None, caption.words if caption else "", turns
        )
        if needed := max(map(_turns_needed, frames), default=0):
            sideways[needed].append(figure.number)
            continue
        if frames:
            own = [legend for legend in legends if _nearest_frame(legend, everywhere) in frames]
            _read_figure(figure, _in_reading_order(frames), own, sheet, captions)
            if any(
                caption_of(box, captions, sheet.box) is caption and _is_apart(box, frames) for box in large
            ):
                figure.skipped.append(f"one part is {_RASTER}")
        elif not turns:
            figure.skipped.append(_RASTER if caption in pictured else _NO_AXES)
        if figure.panels or figure.skipped:
            figures.append(figure)
    return figures, sideways


def _is_apart(picture: Rect, frames: list[PlotFrame]) -> bool:
    return all(picture.distance(frame.box) > 0 for frame in frames)


def _nearest_frame(legend: FoundLegend, frames: list[PlotFrame]) -> PlotFrame | None:
    nearest = min(frames, key=lambda frame: frame.box.distance(legend.box))
    return nearest if nearest.box.distance(legend.box) < 10 * legend.texts[0].size else None


def _turns_needed(frame: PlotFrame) -> int:
    """A chart on its side has its labels turned, and on the wrong two sides of the frame."""
    (bottom, top), (left, right) = (
        [
            side.labels[0].lines[0].heading if side.marked and len(side.labels) > 1 else None
            for side in ruling.sides[:2]
        ]
        for ruling in frame.rulings
    )
    if not (left or bottom) and top and top[X] < -0.9:
        return 2
    if not bottom and any(heading and heading[Y] < -0.9 for heading in (left, top)):
        return 3
    if not left and right and right[X] < 0.1 and right[Y] > -0.1 and not (bottom and bottom[X] > 0.9):
        return 1
    return 0


def _in_reading_order(frames: list[PlotFrame]) -> list[PlotFrame]:
    def place(frame: PlotFrame) -> tuple[float, float, bool]:
        box = (frame.host or frame).box
        row = max(other.box.top for other in frames if other.box.bottom < box.centre[Y] < other.box.top)
        return -row, box.left, frame.host is not None

    return sorted(frames, key=place)


def _read_figure(
    figure: ReadFigure,
    frames: list[PlotFrame],
    legends: list[FoundLegend],
    sheet: IndexedPage,
    captions: list[FoundCaption],
) -> None:
    axes: dict[PlotFrame, tuple[ReadAxis, ReadAxis]] = {}
    failures: dict[PlotFrame, str] = {}
    for frame in frames:
        try:
            refuse_lookalikes(frame)
            axes[frame] = _axes(frame, frames, legends, sheet)
        except UnreadableError as reason:
            failures[frame] = str(reason)
    whole = Rect.union(frame.box for frame in frames)
    tick_labels = {text for pair in axes.values() for axis in pair for text in axis.texts}
    tick_labels.update(text for frame in failures for ruling in frame.rulings for text in ruling.labels)
    spoken_for = tick_labels.union(*(caption.lines for caption in captions))
    spoken_for.update(text for legend in legends for text in legend.texts)
    free = [text for text in sheet.texts.touching(whole.grown(150)) if text not in spoken_for]
    titles, title_texts = find_titles(frames if len(frames) <= limits.PANELS.most else frames[:1], free)
    names = _panel_names(frames, titles)
    numbering: dict[SeriesLook, int] = {}
    shown = [*tick_labels, *title_texts]
    for frame, pair in axes.items():
        insets = [other.box for other in frames if other.host is frame]
        notes = [
            text
            for text in free
            if text not in title_texts
            and (text.box.distance(frame.box) < 0.8 * text.size)
            and not any(inset.holds(text.box.centre) for inset in insets)
        ]
        try:
            if len(axes) > limits.PANELS.most:
                raise UnreadableError(f"over the limit of {limits.PANELS.wording}")
            panels = read_panels(frame, pair, legends, notes, numbering)
        except UnreadableError as reason:
            failures[frame] = _RASTER if _is_pictured(frame, sheet) else str(reason)
            continue
        shown += (text for text in notes if len(text.words) < _LONGEST_LABEL)
        for panel in panels:
            panel.name, panel.labels = names[frame], titles[frame].labels
            panel.title = titles[frame].title or titles[frame].subcaption
            if _is_pictured(frame, sheet):
                panel.notes.append("left out a raster layer, whose points are pixels")
        figure.panels += panels
    figure.skipped += _reasons(
        {names[frame]: failures[frame] for frame in frames if frame in failures}, len(frames)
    )
    parts = [whole, *(legend.box for legend in legends), *(text.box for text in shown)]
    figure.region = Rect.union(parts).grown(6).within(sheet.box)


def _axes(
    frame: PlotFrame, frames: list[PlotFrame], legends: list[FoundLegend], sheet: IndexedPage
) -> tuple[ReadAxis, ReadAxis]:
    def labelled(direction: int) -> ReadAxis:
        try:
            return calibrate(frame, direction, frames, sheet)
        except UnlabelledError:
            if printed := axis_of_printed_values(frame, direction, legends, sheet):
                return printed
            raise

    def axis(direction: int) -> ReadAxis:
        try:
            return labelled(direction)
        except UnlabelledError as reason:
            with suppress(UnlabelledError):
                if keyed := axis_of_keyed_bars(frame, labelled(1 - direction), legends):
                    return keyed
            raise reason from None

    return axis(X), axis(Y)


def _is_pictured(frame: PlotFrame, sheet: IndexedPage) -> bool:
    return any(frame.box.encloses(p.box, 2) and p.box.area > 0.1 * frame.box.area for p in sheet.bitmaps)


def _panel_names(frames: list[PlotFrame], titles: dict[PlotFrame, FrameTitles]) -> dict[PlotFrame, str]:
    names: dict[PlotFrame, str] = {}
    seen: Counter[str] = Counter()
    hosts = [frame for frame in frames if not frame.host]
    for frame in frames:
        name = titles[frame].title or titles[frame].subcaption if frame in titles else ""
        if frame.host:
            name = name or f"{names.get(frame.host, '')} inset".strip()
        elif len(frames) > 1:
            name = name or (f"panel {hosts.index(frame) + 1}" if len(hosts) > 1 else "main")
        seen[name] += 1
        names[frame] = name if seen[name] == 1 else f"{name} #{seen[name]}"
    return names


def _reasons(failures: dict[str, str], panel_count: int) -> list[str]:
    by_reason = defaultdict(list)
    for name, reason in failures.items():
        by_reason[reason].append(name)
    return [
        reason if len(names) == panel_count else f"{listing(names, 4)}: {reason}"
        for reason, names in by_reason.items()
    ]
