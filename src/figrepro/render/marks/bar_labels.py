"""Numbers printed on bars."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Box, Label, View
from figrepro.render.marks.base import Renderer
from figrepro.render.text.typeset import Size, measure, with_superscripts
from figrepro.render.theme import Theme
from figrepro.scene.colors import ink_on, tint
from figrepro.scene.marks import BarLabels, Bars
from figrepro.scene.text import format_number, join


class _Trailing(NamedTuple):
    text: str
    color: str
    thickness: float


def bar_labels(renderers: Sequence[Renderer[Any]], view: View) -> list[Label]:
    """Each label inside its segment if it may be and fits there, and otherwise past the end of its bar."""
    labelled = [renderer.mark for renderer in renderers if renderer.needs.prints_values]
    if not labelled:
        return []
    horizontal, theme = labelled[0].horizontal, view.theme
    place, value = view.oriented(horizontal)

    def label(text: str, color: str, at: float, along: float, turned: bool = False) -> Label:
        size = _size(text, theme)
        centre = (along, at) if horizontal else (at, along)
        return Label(text, Box.around(*centre, *(size[::-1] if turned else size)), color, turned)

    even = even_format(np.concatenate([printed.values for bars in labelled for printed in bars.labels]))
    labels = []
    trailing: dict[tuple[float, bool], list[_Trailing]] = defaultdict(list)
    for bars in labelled:
        thickness = float(abs(np.diff(place([0, bars.thickness]))[0]))
        starts, ends = (np.clip(value(edge), 0, value.length) for edge in (bars.start, bars.end))
        for printed, row in _rows_to_label(bars):
            text = with_superscripts(
                format_number(printed.values[row], even if printed.format == "even" else printed.format),
                theme.typeface,
            )
            length, across = _size(text, theme)[:: 1 if horizontal else -1]
            fits = length + 0.15 * theme.small <= abs(ends[row] - starts[row]) and across <= thickness + 1
            fill = tint(bars.style.color, 0 if bars.style.hollow else bars.style.opacity)
            color = printed.color or ink_on(fill)
            centred = label(text, color, float(place(bars.at[row])), (starts[row] + ends[row]) / 2)
            if printed.inside and fits and not _is_covered(bars, row, labelled):
                labels.append(centred._replace(ground=fill if bars.style.hatch else None))
            else:
                moved = _put_into(printed.moved, text) if printed.inside else text
                side = round(float(bars.at[row]), 6), bool(bars.end[row] >= 0)
                trailing[side].append(
                    _Trailing(moved, printed.color or _moved_color(bars, printed), thickness)
                )

    # Labels turn together, or neighbours would read in different directions.
    turned = not horizontal and any(
        _size(item.text, theme).width + 1 > item.thickness * _room_factor(labelled)
        for items in trailing.values()
        for item in items
    )
    tips = _tips(renderers)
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


def _put_into(template: str, text: str) -> str:
    first, *rest = template.split("{}")
    return join(first, *(part for after in rest for part in (text, after)))


def _size(text: str, theme: Theme) -> Size:
    return measure(text, theme.small, theme.typeface)


def _rows_to_label(bars: Bars) -> Iterator[tuple[BarLabels, int]]:
    for printed in bars.labels:
        for row in np.flatnonzero(~np.isnan(printed.values) & ~np.isnan(bars.end)):
            yield printed, int(row)


def _is_covered(bars: Bars, row: int, marks: Sequence[Bars]) -> bool:
    """Whether a later bar is drawn over the middle of this one, as a gain is over a negative base."""
    middle = (bars.start[row] + bars.end[row]) / 2
    return any(
        ((later.at == bars.at[row]) & ((later.start - middle) * (later.end - middle) < 0)).any()
        for later in marks[marks.index(bars) + 1 :]
    )


def even_format(values: Floats) -> str:
    """One number of decimals for all: as many as they have, up to three digits of the largest."""
    sizes = np.abs(values[np.isfinite(values) & (values != 0)])
    if not len(sizes) or not 1e-3 <= sizes.max() < 1e6 or sizes.min() < sizes.max() / 1e3:
        return ""
    most = max(2 - math.floor(math.log10(sizes.max())), int(sizes.max() < 1000))
    return f".{next((places for places in range(most) if (sizes.round(places) == sizes).all()), most)}f"


def _moved_color(bars: Bars, printed: BarLabels) -> str:
    """A bare number that has left its segment keeps the segment's colour, to show whose it is."""
    return bars.style.color if printed.inside and printed.moved == "{}" else "#000000"


def _room_factor(marks: Sequence[Bars]) -> float:
    """How much wider than its bar a label may be: up to the next bar's centre."""
    gaps = np.diff(np.unique(np.concatenate([mark.at for mark in marks]).round(6)))
    return float(gaps.min(initial=1) / marks[0].thickness)


def _tips(renderers: Sequence[Renderer[Any]]) -> dict[tuple[float, bool], float]:
    """The farthest that bars and error bars reach at each position, on each side of zero."""
    tips: dict[tuple[float, bool], float] = defaultdict(float)
    for places, values in (tip for renderer in renderers for tip in renderer.tips()):
        for at, value in zip(places.tolist(), values.tolist(), strict=True):
            side = round(at, 6), value >= 0
            tips[side] = max(tips[side], value, key=abs)
    return tips
