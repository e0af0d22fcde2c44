"""Everything in and around one panel, planned for a given size."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Label, Margins, Projection
from figrepro.render.layout.legends import CORNERS, LegendPlan, fit_legend
from figrepro.render.layout.ticks import Ticks, choose_ticks
from figrepro.render.layout.value_labels import bar_labels
from figrepro.render.obstacles import obstacles
from figrepro.render.text.typeset import line_count, measure, wrap
from figrepro.render.theme import Theme
from figrepro.scene import Legend, Panel

LABEL_PAD = 0.4  # These three are in font sizes.
TITLE_PAD = 0.55
_LEGEND_INSET = 0.35
_HEADROOMS = (0.06, 0.12, 0.18, 0.25, 0.33, 0.42, 0.5)


@dataclass(frozen=True)
class Role:
    """What a panel's place in the grid asks of it."""

    y_ticks: bool
    y_label: bool
    x_label: bool
    legend: Legend | None


@dataclass(frozen=True)
class PanelPlan:
    panel: Panel
    x: Projection
    y: Projection
    labels: Sequence[Label] = ()
    legend: LegendPlan | None = None
    x_ticks: Ticks = field(default_factory=Ticks)
    y_ticks: Ticks = field(default_factory=Ticks)
    title: str = ""
    x_label: str = ""
    y_label: str = ""
    margins: Margins = field(default_factory=Margins)  # Without the title.
    is_cramped: bool = False  # Some text would read better in a wider panel.

    @property
    def legend_is_above(self) -> bool:
        return self.legend is not None and self.legend.box.bottom >= self.y.length

    def taken(self, theme: Theme) -> Floats:
        """The boxes of all that is in the panel so far."""
        placed = [label.box for label in self.labels] + ([self.legend.box] if self.legend else [])
        return np.vstack([obstacles(self.panel.marks, self.x, self.y, theme), *placed])


def plan_panel(panel: Panel, x: Projection, y: Projection, role: Role, theme: Theme) -> PanelPlan:
    plan = _with_bar_labels(PanelPlan(panel, x, y), theme)
    if role.legend and panel.entries:
        plan = _with_legend(plan, role.legend, theme)
    x, y, em, face = plan.x, plan.y, theme.em, theme.typeface
    x_ticks = choose_ticks(panel.x, x, theme, horizontal=True)
    y_ticks = choose_ticks(panel.y, y, theme, horizontal=False)
    if not role.y_ticks:
        y_ticks = Ticks() if panel.y.categories else Ticks(y_ticks.values, [""] * len(y_ticks.values))
    if plan.labels:
        x_ticks = replace(x_ticks, pushed=max(-min(label.box.bottom for label in plan.labels), 0))
        y_ticks = replace(y_ticks, pushed=max(-min(label.box.left for label in plan.labels), 0))
    title = wrap(panel.title, x.length + 1.5 * em, em, face)
    x_label = wrap(panel.x.label, x.length + 1.5 * em, em, face) if role.x_label else ""
    y_label = wrap(panel.y.label, y.length + 1.5 * em, em, face) if role.y_label else ""

    def depth(ticks: Ticks, label: str) -> float:
        return tick_depth(ticks, theme) + (LABEL_PAD * em + measure(label, em, face).height if label else 0)

    past_sides = (max(measure(title, em, face).width, measure(x_label, em, face).width) - x.length) / 2
    past_ends = (measure(y_label, em, face).width - y.length) / 2
    boxes = [label.box for label in plan.labels] + ([plan.legend.box] if plan.legend else [])
    left, bottom, _, _ = np.min(boxes, axis=0) if boxes else (0, 0, 0, 0)
    _, _, right, top = np.max(boxes, axis=0) if boxes else (0, 0, 0, 0)
    edge = theme.rule_width
    margins = Margins(
        left=max(depth(y_ticks, y_label), x_ticks.before, past_sides, -left, edge),
        bottom=max(depth(x_ticks, x_label), y_ticks.before, past_ends, -bottom, edge),
        right=max(x_ticks.after, past_sides, right - x.length, edge),
        top=max(y_ticks.after, past_ends, top - y.length, edge),
    )
    is_cramped = plan.is_cramped or any(
        line_count(wrapped) > line_count(text) + 1 or len(wrapped.split()) > len(text.split())
        for wrapped, text in ((title, panel.title), (x_label, panel.x.label))
    )
    return PanelPlan(
        panel, x, y, plan.labels, plan.legend, x_ticks, y_ticks, title, x_label, y_label, margins, is_cramped
    )


def tick_depth(ticks: Ticks, theme: Theme) -> float:
    """How far an axis's ticks and their labels reach from it."""
    if ticks.depth:
        return theme.tick_reach + ticks.pushed + ticks.depth
    return theme.tick_reach - theme.tick_pad if ticks.values else 0


def _with_bar_labels(plan: PanelPlan, theme: Theme) -> PanelPlan:
    """Widen open limits until the labels are inside, except to the right where no frame is in their way."""
    panel, pad = plan.panel, 0.2 * theme.small
    for attempt in range(5):
        plan = replace(plan, labels=bar_labels(panel.marks, plan.x, plan.y, theme))
        if not plan.labels or attempt == 4:
            break
        key, side = ("y", 1) if panel.x.categories else ("x", 0)
        scale, (start, end) = getattr(plan, key), getattr(panel, key).limits
        before = max(-min(label.box[side] for label in plan.labels), 0) * (start is None)
        after = max(max(label.box[side + 2] for label in plan.labels) - scale.length, 0) * (end is None)
        after *= key == "y" or theme.look.frame == "box"
        if not before and not after:
            break
        before, after = (min(need + pad, 0.3 * scale.length) if need else 0 for need in (before, after))
        plan = replace(plan, **{key: scale.with_room(before, after)})
    return plan


def _with_legend(plan: PanelPlan, wishes: Legend, theme: Theme) -> PanelPlan:
    width, height, inset = plan.x.length, plan.y.length, _LEGEND_INSET * theme.small

    def shaped(room: float, columns: int | None) -> LegendPlan:
        return fit_legend(plan.panel.entries, room, columns, theme, wishes, tight=True)

    plain = shaped(width - 2 * inset, wishes.columns or 1)
    if wishes.at:
        return replace(plan, legend=plain.at(wishes.at[0] * width, wishes.at[1] * height))
    plan = replace(plan, is_cramped=plain.entries != plan.panel.entries)
    attempts = _legend_attempts(plan, wishes, plain, shaped(0.6 * width, 1), theme)
    for trial, legend, corners in () if wishes.position == "above" else attempts:
        if legend.width > width - inset or legend.height > height - 2 * inset:
            continue
        taken = trial.taken(theme)
        for corner in corners:
            placed = legend.in_corner(corner, width, height, inset)
            if not placed.box.padded(0.15 * theme.small).overlap(taken):
                return replace(trial, legend=placed)
    above = shaped(width + theme.em, wishes.columns)
    overhang = max([height, *(label.box.top for label in plan.labels)])
    return replace(plan, legend=above.at(width / 2, overhang + inset + 0.3 * theme.em + above.height / 2))


def _legend_attempts(
    plan: PanelPlan, wishes: Legend, plain: LegendPlan, narrow: LegendPlan, theme: Theme
) -> Iterator[tuple[PanelPlan, LegendPlan, Sequence[str]]]:
    """From what was asked for to what is merely acceptable."""
    corners = [wishes.position] if wishes.position in CORNERS else CORNERS
    yield plan, plain, corners
    if wishes.position == "auto":
        return
    start, end = plan.panel.y.limits
    for side, is_open in (("upper", end is None), ("lower", start is None and plan.y.start != 0)):
        wanted = [corner for corner in corners if corner.startswith(side)]
        for share in _HEADROOMS if wanted and is_open and not plan.panel.y.categories else ():
            room = share * plan.y.length
            y = plan.y.with_room(after=room) if side == "upper" else plan.y.with_room(before=room)
            yield replace(plan, y=y, labels=bar_labels(plan.panel.marks, plan.x, y, theme)), plain, wanted
    yield plan, plain, CORNERS
    yield plan, narrow, [*corners, *CORNERS]
