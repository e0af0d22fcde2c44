"""Fitting a grid of equal panels, with their margins, into a width."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from figrepro.render.geometry import Box, Projection
from figrepro.render.layout.panels import TITLE_PAD, PanelPlan, Role, plan_panel
from figrepro.render.text.typeset import line_count, measure
from figrepro.render.theme import Theme
from figrepro.scene import Arrangement, Legend, Panel
from figrepro.scene.marks import Bars, Cells, Notes

_GUTTER, _ROW_GAP = 0.5, 0.9  # In font sizes.
_SMALLEST = 4.0


@dataclass(frozen=True)
class Slot:
    """A panel with its limits, and the legend that it is to hold."""

    panel: Panel
    x: Projection
    y: Projection
    legend: Legend | None
    side_label: str  # The longer of the texts that stand upright beside it.


@dataclass(frozen=True)
class Grid:
    plans: Sequence[PanelPlan]
    boxes: Sequence[Box]  # From the grid's top left corner, so y is negative.
    title_pads: Sequence[float]
    height: float
    comfort: float  # The panels' size as a share of the least that reads well.


def best_grid(
    slots: Sequence[Slot],
    wishes: Arrangement,
    theme: Theme,
    width: float,
    height: float | None,
    most_height: float,
) -> Grid:
    """The grid with the most columns whose panels are still big enough."""
    # Bars from a shared column of names need less width than curves do.
    narrowest = theme.em * (5.5 if wishes.columns else 6 if slots[0].panel.y.categories else 8)
    most = min(wishes.columns or len(slots), len(slots), max(1, int(width / narrowest)))
    # Rows are kept even: five panels wrap to 3 + 2, not 4 + 1.
    counts = {math.ceil(len(slots) / math.ceil(len(slots) / count)) for count in range(1, most + 1)}
    tried = []
    for columns in sorted(counts | ({most} if most == wishes.columns else set()), reverse=True):
        grid = _solve(slots, wishes, theme, columns, width, height, most_height, narrowest)
        if grid.comfort >= 1:
            return grid
        tried.append(grid)
    return max(tried, key=lambda grid: (grid.height <= most_height + 1, grid.comfort))


def _solve(
    slots: Sequence[Slot],
    wishes: Arrangement,
    theme: Theme,
    columns: int,
    width: float,
    height: float | None,
    most_height: float,
    narrowest: float,
) -> Grid:
    """Margins depend on the panels' size and the size on the margins. Margins only grow, so this settles."""
    rows, em = math.ceil(len(slots) / columns), theme.em
    roles = _roles(slots, wishes, columns)
    sides, title_pads = [0.0] * 3, [0.0] * rows  # Left of the grid, between columns, right of it.
    above, below = [0.0] * rows, [0.0] * rows
    plans: list[PanelPlan] = []
    for _ in range(12):
        panel_width = max((width - sides[0] - sides[2] - sides[1] * (columns - 1)) / columns, _SMALLEST)
        around = sum(above) + sum(below) + _ROW_GAP * em * (rows - 1)
        least, natural = _heights(slots, plans, panel_width, columns, theme)
        panel_height = max(min(natural, (most_height - around) / rows), least)
        if height is not None:
            panel_height = max((height - around) / rows, _SMALLEST)
        plans = [
            plan_panel(
                s.panel, replace(s.x, length=panel_width), replace(s.y, length=panel_height), role, theme
            )
            for s, role in zip(slots, roles, strict=True)
        ]
        before = (slots, *sides, *above, *below, least)
        slots = _shared(slots, plans, wishes.share)
        for index, plan in enumerate(plans):
            row, column = divmod(index, columns)
            gap = plans[index - 1].margins.right + _GUTTER * em + plan.margins.left if column else 0
            needs = (0 if column else plan.margins.left, gap, plan.margins.right * (column == columns - 1))
            sides = [max(side, _rounded_up(need)) for side, need in zip(sides, needs, strict=True)]
            below[row] = max(below[row], _rounded_up(plan.margins.bottom))
            title_pads[row] = max(title_pads[row], TITLE_PAD * em, plan.margins.top + 0.1 * em)
            title = title_pads[row] + measure(plan.title, em, theme.typeface).height if plan.title else 0
            above[row] = max(above[row], _rounded_up(max(title, plan.margins.top)))
        if before == (slots, *sides, *above, *below, _heights(slots, plans, panel_width, columns, theme)[0]):
            break

    boxes, top = [], 0.0
    for row in range(rows):
        top -= above[row] + _ROW_GAP * em * (row > 0)
        for column in range(min(columns, len(slots) - row * columns)):
            left = sides[0] + column * (panel_width + sides[1])
            boxes.append(Box(left, top - panel_height, left + panel_width, top))
        top -= panel_height + below[row]
    comfort = min(panel_width / narrowest, panel_height / least)
    if columns > 1 and any(plan.is_cramped for plan in plans):
        comfort = 0.9 * min(comfort, 1)
    return Grid(plans, boxes, [title_pads[index // columns] for index in range(len(slots))], -top, comfort)


def _rounded_up(points: float) -> float:
    return math.ceil(points * 2) / 2


def _roles(slots: Sequence[Slot], wishes: Arrangement, columns: int) -> list[Role]:
    roles = []
    for index, slot in enumerate(slots):
        y = slot.panel.y
        left = slots[index - 1] if index % columns else None
        beneath = slots[index + columns].panel if index + columns < len(slots) else None
        shares_y = (
            left
            and left.panel.y == y
            and (y.categories or (wishes.share in ("y", "both") and left.y == slot.y))
        )
        y_label = wishes.repeat_labels or not left or left.panel.y.label != y.label
        x_label = wishes.repeat_labels or not beneath or beneath.x.label != slot.panel.x.label
        roles.append(Role(not shares_y, y_label, x_label, slot.legend))
    return roles


def _shared(slots: Sequence[Slot], plans: Sequence[PanelPlan], share: str) -> Sequence[Slot]:
    """Pass the room that one panel made for its labels or legend on to those that share its limits."""
    for key in {"none": "", "both": "xy"}.get(share, share):
        widened = []
        for slot in slots:
            own = getattr(slot, key)
            peers = [
                getattr(plan, key)
                for other, plan in zip(slots, plans, strict=True)
                if getattr(other, key) == own
            ]
            start, end = (
                min((peer.start for peer in peers), key=own),
                max((peer.end for peer in peers), key=own),
            )
            widened.append(replace(slot, **{key: replace(own, start=start, end=end)}))
        slots = widened
    return slots


def _heights(
    slots: Sequence[Slot], plans: Sequence[PanelPlan], width: float, columns: int, theme: Theme
) -> tuple[float, float]:
    """The least height at which the panels read well, and the height at which they look best."""
    em = theme.em
    least, natural = 5.5 * em, min(max(width * (0.68 if columns == 1 else 0.8), 9.5 * em), 21 * em)
    notes = max(sum(len(m.texts) for m in slot.panel.marks if isinstance(m, Notes)) for slot in slots)
    upright = min(max(measure(slot.side_label, em, theme.typeface).width for slot in slots), 14 * em)
    natural = max(natural, min(notes * 32 * theme.small**2 / width, 1.2 * width))
    if not (count := max(len(slot.panel.y.categories) for slot in slots)):
        return least, natural
    marks = [mark for slot in slots for mark in slot.panel.marks]
    lines = max((line_count(label) for plan in plans for label in plan.y_ticks.labels), default=1)
    thinnest = min((mark.thickness for mark in marks if isinstance(mark, Bars) and mark.labels), default=1)
    row = 1.2 * theme.small * max(lines, 1 / thinnest)
    if any(isinstance(mark, Cells) for mark in marks):
        square = width / max(len(slot.panel.x.categories) for slot in slots)
        return min(count * row, 30 * em), max(count * row, count * min(square, 2.4 * em), upright, 4 * em)
    abreast = min((mark.thickness for mark in marks if isinstance(mark, Bars)), default=1)
    natural = max((count + 0.4) * max(1.3 * row, 1.9 * em, 0.7 * em / abreast), upright, 4 * em)
    # Past a page's worth of names, thinning them out serves better than a longer page.
    return min((count + 0.4) * row, 100 * em), natural
