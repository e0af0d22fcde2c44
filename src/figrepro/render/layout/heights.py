"""How high a panel of a given width should be."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from figrepro.render.layout.plans import PanelPlan
from figrepro.render.layout.slots import Slot
from figrepro.render.marks import renderer_of
from figrepro.render.text.typeset import line_count, measure

# In font sizes.
_LEAST = 5.5
_NATURAL = (9.5, 21)
_LONGEST_UPRIGHT_LABEL = 14
_MOST_FOR_CELLS, _MOST_FOR_NAMES = (
    30,
    100,
)  # Past these, thinning the names out serves better than a longer page.
_LARGEST_CELL, _ROOMY_ROW, _THINNEST_BAR = 2.4, 1.9, 0.7

_AREA_OF_A_LABEL = 32  # In squares of the small font size.
_TALLEST = 1.2  # Height over width.
_EQUAL_ASPECTS = (0.05, 3)  # The heights, as shares of the width, that a panel of equal aspect may ask for.


class Heights(NamedTuple):
    least: float  # At which the panels still read well.
    natural: float  # At which they look best.


def heights_for(
    slots: Sequence[Slot], plans: Sequence[PanelPlan], width: float, *, is_alone: bool
) -> Heights:
    """For panels that are to be equally high. `is_alone` says that none has a neighbour beside it."""
    theme, panels = slots[0].theme, [slot.panel for slot in slots]
    em = theme.em
    if all(panel.aspect == "equal" for panel in panels):
        natural = width * float(np.clip(max(map(aspect_of, slots)), *_EQUAL_ASPECTS))
        return Heights(min(_LEAST * em, natural), natural)
    needs = [[renderer_of(mark).needs for mark in panel.marks] for panel in panels]
    if not (count := max(len(panel.y.categories) for panel in panels)):
        natural = min(max(width * (0.68 if is_alone else 0.8), _NATURAL[0] * em), _NATURAL[1] * em)
        notes = max(sum(need.labelled_points for need in own) for own in needs)
        natural = max(natural, min(notes * _AREA_OF_A_LABEL * theme.small**2 / width, _TALLEST * width))
        # A grid whose columns are given may have very small panels, which should keep their shape.
        most = _TALLEST * width if panels[0].place else np.inf
        return Heights(min(_LEAST * em, most), min(natural, most))

    all_needs = [need for own in needs for need in own]
    labels = [scale.label for panel in panels for name, scale in panel.scales.items() if name != "x"]
    upright = min(
        max(measure(label, em, theme.typeface).width for label in labels), _LONGEST_UPRIGHT_LABEL * em
    )
    lines = max((line_count(label) for plan in plans for label in plan.axes["y"].ticks.labels), default=1)
    thinnest_labelled = min((need.thickness for need in all_needs if need.prints_values), default=1)
    row = 1.2 * theme.small * max(lines, 1 / thinnest_labelled)
    if any(need.tiles for need in all_needs):
        square = width / max(len(panel.x.categories) for panel in panels)
        natural = max(count * row, count * min(square, _LARGEST_CELL * em), upright, 4 * em)
        return Heights(min(count * row, _MOST_FOR_CELLS * em), natural)
    thinnest = min((need.thickness for need in all_needs), default=1)
    natural = max(
        (count + 0.4) * max(1.3 * row, _ROOMY_ROW * em, _THINNEST_BAR * em / thinnest), upright, 4 * em
    )
    return Heights(min((count + 0.4) * row, _MOST_FOR_NAMES * em), natural)


def aspect_of(slot: Slot) -> float:
    """The height over the width at which a unit is as long on both axes."""
    x, y = (
        np.ptp(own.scale.forward(np.array([own.start, own.end], dtype=float))) for own in (slot.x, slot.y)
    )
    return float(y / x)
