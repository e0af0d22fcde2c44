"""How high a panel of a given width should be."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from figrepro.render.layout.slots import Slot
from figrepro.render.layout.ticks import row_height
from figrepro.render.marks import renderer_of
from figrepro.render.text.typeset import measure

# In font sizes.
_LEAST = 5.5
_NATURAL = (11.5, 21)
_LONGEST_UPRIGHT_LABEL = 14
_MOST_FOR_CELLS, _MOST_FOR_BARS = 30, 50
_LOWEST_WITH_NAMES, _LINE, _BETWEEN_ROWS = 4, 1.2, 0.36
_LARGEST_CELL, _ROOMY_ROW, _THINNEST_BAR = 2.4, 1.9, 0.7

_AREA_OF_A_LABEL = 32  # In squares of the small font size.
_ROOMY_NAMES = 1.2  # A factor on the height of a column of names.
_SHAPES = {True: 0.68, False: 0.8}  # Height over width, by whether a panel is alone in its row.
_TALLEST = 1.2  # Height over width.
_TALLEST_IN_TABLE = 1
_EQUAL_ASPECTS = (0.05, 3)  # The heights, as shares of the width, that a panel of equal aspect may ask for.


class Heights(NamedTuple):
    least: float  # At which the panels still read well.
    natural: float  # At which they look best.


def heights_for(slots: Sequence[Slot], width: float, ease: float, *, is_alone: bool) -> Heights:
    """For panels that are to be equally high. `is_alone` says that none has a neighbour beside it."""
    theme, panels = slots[0].theme, [slot.panel for slot in slots]
    em = theme.em
    rigid = [max((renderer_of(mark).height(width, theme) for mark in p.marks), default=0) for p in panels]
    if any(rigid):
        others = [slot for slot, height in zip(slots, rigid, strict=True) if not height]
        least, natural = heights_for(others, width, ease, is_alone=is_alone) if others else (0, 0)
        return Heights(max(least, *rigid), max(natural, *rigid))
    if all(panel.aspect == "equal" for panel in panels):
        natural = width * float(np.clip(max(map(aspect_of, slots)), *_EQUAL_ASPECTS))
        return Heights(min(_LEAST * em, natural), natural)
    needs = [[renderer_of(mark).needs for mark in panel.marks] for panel in panels]
    if not (count := max(len(panel.y.categories) for panel in panels)):
        names = max(_height_of_line_names(slot) for slot in slots)
        natural = min(max(width * (1 if names else _SHAPES[is_alone]), _NATURAL[0] * em), _NATURAL[1] * em)
        notes = max(sum(need.labelled_points for need in own) for own in needs)
        natural = max(natural, min(notes * _AREA_OF_A_LABEL * theme.small**2 / width, _TALLEST * width))
        # A grid whose columns are given may have very small panels, which should keep their shape.
        most = _TALLEST_IN_TABLE * width if panels[0].place else np.inf
        natural = max(min(natural, most), min(natural * math.sqrt(ease), _TALLEST * width))
        return Heights(max(min(_LEAST * em, most), names), max(natural, _ROOMY_NAMES * names))

    all_needs = [need for own in needs for need in own]
    labels = [scale.label for panel in panels for name, scale in panel.scales.items() if name != "x"]
    upright = min(
        max(measure(label, em, theme.typeface).width for label in labels), _LONGEST_UPRIGHT_LABEL * em
    )
    scales = {panel.y for panel in panels}
    thinnest_labelled = min((need.thickness for need in all_needs if need.prints_values), default=1)
    tight, row = (
        max(
            measure("0", theme.small, theme.typeface).height / thinnest_labelled,
            *(row_height(scale.categories, theme, is_tight=is_tight) for scale in scales),
        )
        for is_tight in (True, False)
    )
    are_tiles = any(need.tiles for need in all_needs)
    # Rows that cannot all be named on a page, or need not be, gain nothing from a longer one.
    can_be_named = count * tight < theme.page.venue.max_height and not all(s.is_countable for s in scales)
    most = np.inf if can_be_named else (_MOST_FOR_CELLS if are_tiles else _MOST_FOR_BARS) * em
    if are_tiles:
        square = width / max(len(panel.x.categories) for panel in panels)
        natural = max(count * row, count * min(square, _LARGEST_CELL * em), upright, _LOWEST_WITH_NAMES * em)
        return Heights(min(count * tight, most), natural)
    thinnest = min((need.thickness for need in all_needs), default=1)
    pitch = max(row + _BETWEEN_ROWS * theme.small, _ROOMY_ROW * em, _THINNEST_BAR * em / thinnest)
    rows = abs(slots[0].y.end - slots[0].y.start) + count - len(panels[0].y.categories)
    return Heights(min(rows * tight, most), max(rows * pitch, upright, _LOWEST_WITH_NAMES * em))


def _height_of_line_names(slot: Slot) -> float:
    """With a line to spare, for a name that wraps or a rule's label."""
    is_named = slot.legend and slot.legend.position == "ends"
    return _LINE * slot.theme.small * (len(slot.panel.entries) + 1) if is_named else 0


def aspect_of(slot: Slot) -> float:
    """The height over the width at which a unit is as long on both axes."""
    x, y = (
        np.ptp(own.scale.forward(np.array([own.start, own.end], dtype=float))) for own in (slot.x, slot.y)
    )
    return float(y / x)
