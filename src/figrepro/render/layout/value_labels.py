"""Numbers printed on bars and in cells."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Box, Label, Projection
from figrepro.render.text.typeset import Size, measure, with_superscripts
from figrepro.render.theme import Theme
from figrepro.scene.colors import ink_on, tint
from figrepro.scene.marks import Band, BarLabels, Bars, Cells, Mark
from figrepro.scene.text import format_number


class _Trailing(NamedTuple):
    text: str
    color: str
    thickness: float


def bar_labels(marks: Sequence[Mark], x: Projection, y: Projection, theme: Theme) -> list[Label]:
    """Each label inside its segment if it may be and fits there, and otherwise past the end of its bar."""
    labelled = [mark for mark in marks if isinstance(mark, Bars) and mark.labels]
    if not labelled:
        return []
    horizontal = labelled[0].horizontal
    place, value = (y, x) if horizontal else (x, y)

    def label(text: str, color: str, at: float, along: float, turned: bool = False) -> Label:
        size = _size(text, theme)
        centre = (along, at) if horizontal else (at, along)
        return Label(text, Box.around(*centre, *(size[::-1] if turned else size)), color, turned)

    even = _even_format(np.concatenate([wishes.values for bars in labelled for wishes in bars.labels]))
    labels = []
    trailing: dict[tuple[float, bool], list[_Trailing]] = defaultdict(list)
    for bars in labelled:
        thickness = float(abs(np.diff(place([0, bars.thickness]))[0]))
        starts, ends = (np.clip(value(edge), 0, value.length) for edge in (bars.start, bars.end))
        for wishes, row in _rows_to_label(bars):
            text = with_superscripts(
                format_number(wishes.values[row], even if wishes.format == "even" else wishes.format),
                theme.typeface,
            )
            length, across = _size(text, theme)[:: 1 if horizontal else -1]
            fits = length + 0.15 * theme.small <= abs(ends[row] - starts[row]) and across <= thickness + 1
            fill = tint(bars.style.color, 0 if bars.style.hollow else bars.style.opacity)
            color = wishes.color or ink_on(fill)
            centred = label(text, color, float(place(bars.at[row])), (starts[row] + ends[row]) / 2)
            if wishes.inside and fits and not _is_covered(bars, row, labelled):
                labels.append(centred._replace(ground=fill if bars.style.hatch else None))
            else:
                moved = type(text)(wishes.moved.replace("{}", text)) if wishes.inside else text
                side = round(float(bars.at[row]), 6), bool(bars.end[row] >= 0)
                trailing[side].append(_Trailing(moved, wishes.color or _moved_color(bars, wishes), thickness))

    # Labels turn together, or neighbours would read in different directions.
    turned = not horizontal and any(
        _size(item.text, theme).width + 1 > item.thickness * _room_factor(labelled)
        for items in trailing.values()
        for item in items
    )
    tips = _tips(marks)
    spines = (0, value.length) if theme.look.frame == "box" else (0,)
    for (at, is_positive), items in trailing.items():
        direction = 1 if is_positive == (value.end > value.start) else -1
        edge = float(np.clip(value(tips[at, is_positive]), 0, value.length)) + direction * 0.15 * theme.small
        for item in items[::direction] if horizontal else items:
            length = _size(item.text, theme)[0 if horizontal or turned else 1]
            middle = edge + direction * length / 2
            moved_out = label(item.text, item.color, float(place(at)), middle, turned)
            # Where fixed limits leave no room, the frame gives way rather than strike the number through.
            is_crossed = any(abs(middle - spine) < length / 2 for spine in spines)
            labels.append(moved_out._replace(ground="#ffffff" if is_crossed else None))
            edge += direction * (length + 0.25 * theme.small)
    return labels


def _size(text: str, theme: Theme) -> Size:
    return measure(text, theme.small, theme.typeface)


def _rows_to_label(bars: Bars) -> Iterator[tuple[BarLabels, int]]:
    for wishes in bars.labels:
        for row in np.flatnonzero(~np.isnan(wishes.values) & ~np.isnan(bars.end)):
            yield wishes, int(row)


def _is_covered(bars: Bars, row: int, marks: Sequence[Bars]) -> bool:
    """Whether a later bar is drawn over the middle of this one, as a gain is over a negative base."""
    middle = (bars.start[row] + bars.end[row]) / 2
    return any(
        ((later.at == bars.at[row]) & ((later.start - middle) * (later.end - middle) < 0)).any()
        for later in marks[marks.index(bars) + 1 :]
    )


def _even_format(values: Floats) -> str:
    """One number of decimals for all: as many as they have, up to three digits of the largest."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if not len(sizes) or not 1e-3 <= sizes.max() < 1e6 or sizes.min() < sizes.max() / 1e3:
        return ""
    most = max(2 - math.floor(math.log10(sizes.max())), int(sizes.max() < 1000))
    return f".{next((places for places in range(most) if (sizes.round(places) == sizes).all()), most)}f"


def _moved_color(bars: Bars, wishes: BarLabels) -> str:
    """A bare number that has left its segment keeps the segment's colour, to show whose it is."""
    return bars.style.color if wishes.inside and wishes.moved == "{}" else "#000000"


def _room_factor(marks: Sequence[Bars]) -> float:
    """How much wider than its bar a label may be: up to the next bar's centre."""
    gaps = np.diff(np.unique(np.concatenate([mark.at for mark in marks]).round(6)))
    return float(gaps.min(initial=1) / marks[0].thickness)


def _tips(marks: Sequence[Mark]) -> dict[tuple[float, bool], float]:
    """The farthest that bars and error bars reach at each position, on each side of zero."""
    tips: dict[tuple[float, bool], float] = defaultdict(float)
    for mark in marks:
        if isinstance(mark, Bars | Band):
            for edge in (mark.start, mark.end) if isinstance(mark, Bars) else (mark.low, mark.high):
                for at, value in zip(mark.at.tolist(), edge.tolist(), strict=True):
                    side = round(at, 6), value >= 0
                    tips[side] = max(tips[side], value, key=abs)
    return tips


def cell_labels(
    cells: Cells, x: Projection, y: Projection, theme: Theme, color_of: Callable[[float], str]
) -> list[Label] | None:
    """The cells' values, or None if they were not insisted on and do not fit."""
    rows, columns = cells.values.shape
    width, height = x.length / columns, y.length / rows
    if cells.labelled is None and min(width, height) < theme.small:
        return None
    labels, style = [], cells.format or _even_format(cells.values)
    for row, column in np.argwhere(~np.isnan(cells.values)) if cells.labelled is not False else ():
        value = float(cells.values[row, column])
        text = with_superscripts(format_number(value, style), theme.typeface)
        size = _size(text, theme)
        if cells.labelled is None and size.width + 1 > width:
            return None
        labels.append(
            Label(text, Box.around(float(x(column)), float(y(row)), *size), ink_on(color_of(value)))
        )
    return labels
