"""The whole page: title, legend, colour bar and panels, in points from its lower left corner."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import matplotlib
from matplotlib.colors import to_hex

from figrepro.base import limits
from figrepro.base.errors import warn
from figrepro.render.geometry import Box, Label, Projection
from figrepro.render.layout.extents import projection_for
from figrepro.render.layout.grid import Grid, Slot, best_grid
from figrepro.render.layout.legends import CORNERS, LegendPlan, fit_legend
from figrepro.render.layout.panels import LABEL_PAD, PanelPlan, tick_depth
from figrepro.render.layout.point_labels import point_labels
from figrepro.render.layout.ticks import Ticks, choose_ticks
from figrepro.render.layout.value_labels import cell_labels
from figrepro.render.text.typeset import measure, wrap
from figrepro.render.theme import Theme
from figrepro.render.thinning import thinned
from figrepro.scene import ColorBar, Scene
from figrepro.scene.marks import Cells, Notes

_EDGE = 1.0  # Points kept clear all round, for antialiasing.
_DIVERGING = {
    "BrBG",
    "PRGn",
    "PiYG",
    "PuOr",
    "RdBu",
    "RdGy",
    "RdYlBu",
    "RdYlGn",
    "Spectral",
    "bwr",
    "coolwarm",
    "seismic",
}
_GAP = 0.6  # Between the title, the legend and the panels, in font sizes.


@dataclass(frozen=True)
class ColorBarPlan:
    colors: str
    scale: Projection
    ticks: Ticks
    label: str
    box: Box

    def color_of(self, value: float) -> str:
        return to_hex(matplotlib.colormaps[self.colors](float(self.scale(value)) / self.scale.length))


@dataclass(frozen=True)
class Layout:
    width: float
    height: float
    panels: Sequence[PanelPlan]
    boxes: Sequence[Box]
    title_pads: Sequence[float]
    title: Label | None
    legend: LegendPlan | None
    color_bar: ColorBarPlan | None
    comfort: float


def lay_out(scene: Scene, theme: Theme) -> Layout:
    is_labelled = any(isinstance(mark, Notes) for mark in scene.panels[0].marks)
    if is_labelled and scene.legend.position == "auto" and scene.entries() and not scene.legend.at:
        # Among labelled points, its entries would pass for more of them.
        scene = replace(scene, legend=replace(scene.legend, position="top"))
    if len(scene.panels) == 1 and not scene.panels[0].title and not scene.legend.position.startswith("top"):
        # A lone panel's title is centred on it, unless a legend has to go in between.
        titled = replace(scene, title="", panels=(replace(scene.panels[0], title=scene.title),))
    else:
        titled = scene
    slots = _slots(titled)
    position = scene.legend.position
    if position == "auto" and len(slots) > 1:
        position = "inside" if _legends_differ(scene) or scene.legend.at else "top"
    layout = _on_page(titled, slots, theme, position)
    if position == "auto" and layout.panels[0].legend_is_above and not scene.legend.at:
        slots = [replace(slots[0], panel=replace(slots[0].panel, title=scene.panels[0].title))]
        layout = _on_page(scene, slots, theme, "top")
    elif (
        position in ("inside", *CORNERS)
        and len({plan.legend_is_above for plan in layout.panels if plan.legend}) > 1
        and not scene.legend.at
    ):
        # One legend above its panel leaves a gap above the others, so they all go there.
        layout = _on_page(titled, slots, theme, "above")
    limits.PIXELS.enforce(layout.width * layout.height * (scene.page.dpi / 72) ** 2)
    return replace(layout, panels=[_labelled(plan, layout.color_bar, theme) for plan in layout.panels])


def _slots(scene: Scene) -> list[Slot]:
    slots = []
    for panel in scene.panels:
        x, y = (
            projection_for(scene.panels if scene.arrangement.share in (key, "both") else [panel], key, axis)
            for key, axis in (("x", panel.x), ("y", panel.y))
        )
        largest = (
            replace(x, length=scene.page.width),
            replace(y, length=scene.page.height or scene.page.width),
        )
        marks = tuple(thinned(mark, *largest) for mark in panel.marks)
        side_label = max(panel.y.label, scene.color_bar.axis.label if scene.color_bar else "", key=len)
        slots.append(Slot(replace(panel, marks=marks), x, y, None, side_label))
    return slots


def _legends_differ(scene: Scene) -> bool:
    """Whether entries show numbers of their own panel, such as a slope."""
    computed = [(entry.series, entry.template) for entry in scene.entries() if entry.template]
    return len(set(computed)) < len(computed) and any(series in scene.series for series, _ in computed)


def _on_page(scene: Scene, slots: Sequence[Slot], theme: Theme, position: str) -> Layout:
    layout = _arranged(scene, slots, theme, position, scene.page.height)
    if scene.page.height and scene.page.height_gives_way:
        natural = _arranged(scene, slots, theme, position, None)
        # The height was chosen for another width and text size: keep it unless it squeezes the panels.
        if layout.comfort < 1 or layout.panels[0].y.length < 0.8 * natural.panels[0].y.length:
            return natural
    return layout


def _arranged(
    scene: Scene, slots: Sequence[Slot], theme: Theme, position: str, height: float | None
) -> Layout:
    page, gap = scene.page, _GAP * theme.em
    width = page.width - 2 * _EDGE
    is_inside = position in ("auto", "inside", "above", *CORNERS) or scene.legend.at is not None
    placed = []
    for slot in slots:
        own = slot.panel.legend_position or (position if is_inside else "none")
        own = "above" if position == "above" and own != "none" else own
        placed.append(replace(slot, legend=None if own == "none" else replace(scene.legend, position=own)))
    legend = None
    if not is_inside and position != "none" and (entries := scene.entries()):
        room, columns = (
            (0.4 * width, scene.legend.columns or 1) if position == "right" else (width, scene.legend.columns)
        )
        legend = fit_legend(entries, room, columns, theme, scene.legend, tight=False)

    title = wrap(scene.title, width, theme.em, theme.typeface)
    title_size = measure(title, theme.em, theme.typeface)
    head = _EDGE + (title_size.height + gap if title else 0)
    above = head + (legend.height + gap if legend and position.startswith("top") else 0)
    below = _EDGE + (legend.height + gap if legend and position == "bottom" else 0)
    beside = legend.width + gap if legend and position == "right" else 0

    def grid_within(room: float) -> Grid:
        rest = height and height - above - below
        return best_grid(placed, scene.arrangement, theme, room, rest, page.venue.max_height - above - below)

    grid, color_bar = grid_within(width - beside), None
    if scene.color_bar:
        # Its ticks depend on its height, and so on the grid: plan it once to learn how much room it needs.
        bar_width = _color_bar(scene, scene.color_bar, grid.boxes, theme)[1] + 0.5 * theme.em
        grid = grid_within(width - beside - bar_width)
    if height is None:
        height = max(above + grid.height + below, head + legend.height + _EDGE if legend else 0)
    top = height - above
    boxes = [Box(b.left + _EDGE, b.bottom + top, b.right + _EDGE, b.top + top) for b in grid.boxes]
    if scene.color_bar:
        color_bar, _ = _color_bar(scene, scene.color_bar, boxes, theme)

    if legend:
        middle = (max(box.top for box in boxes) + min(box.bottom for box in boxes)) / 2
        lowest, highest = _EDGE + legend.height / 2, height - head - legend.height / 2
        left, right = _EDGE + legend.width / 2, page.width - _EDGE - legend.width / 2
        # A lone panel's legend is centred on it, where it fits.
        centre = min(max(boxes[0].centre[0], left), right) if len(boxes) == 1 else page.width / 2
        x = {"top left": left, "top right": right, "right": right}.get(position, centre)
        y = {"bottom": lowest, "right": min(max(middle, lowest), highest)}.get(position, highest)
        legend = legend.at(x, y)
    heading = Label(title, Box.around(page.width / 2, height - _EDGE - title_size.height / 2, *title_size))
    return Layout(
        page.width,
        height,
        grid.plans,
        boxes,
        grid.title_pads,
        heading if title else None,
        legend,
        color_bar,
        grid.comfort,
    )


def _color_bar(
    scene: Scene, bar: ColorBar, panels: Sequence[Box], theme: Theme
) -> tuple[ColorBarPlan, float]:
    """The colour bar beside `panels`, and the width that it takes."""
    em = theme.em
    left, bottom, top = max(b.right for b in panels) + 0.8 * em, min(b.bottom for b in panels), panels[0].top
    scale = replace(projection_for(scene.panels, "value", bar.axis), length=top - bottom)
    is_diverging = bar.colors.removesuffix("_r") in _DIVERGING
    if is_diverging and bar.axis.limits == (None, None) and scale.start < 0 < scale.end:
        reach = max(-scale.start, scale.end)
        scale = replace(scale, start=-reach, end=reach)  # The neutral colour belongs at zero.
    ticks = choose_ticks(bar.axis, scale, theme, horizontal=False)
    if ticks.after > 1 and not scene.panels[0].title:
        top -= ticks.after  # A label at the very top would stick out of the page.
        scale = replace(scale, length=top - bottom)
    label = wrap(bar.axis.label, scale.length + em, em, theme.typeface)
    width = 1.6 * em + tick_depth(ticks, theme) + LABEL_PAD * em + measure(label, em, theme.typeface).height
    return ColorBarPlan(bar.colors, scale, ticks, label, Box(left, bottom, left + 0.8 * em, top)), width


def _labelled(plan: PanelPlan, color_bar: ColorBarPlan | None, theme: Theme) -> PanelPlan:
    """Add the labels that take whatever room is left, and so have no say in the layout."""
    marks, labels = plan.panel.marks, list(plan.labels)
    for mark in marks:
        if isinstance(mark, Cells) and color_bar:
            printed = cell_labels(mark, plan.x, plan.y, theme, color_bar.color_of)
            if printed is None:
                hint = "Set a shorter format in `labels`, a larger `width`, or `labels: false`."
                warn("the values do not fit in their cells, so they are not printed", None, hint)
            labels += printed or ()
    if any(getattr(mark, "texts", None) or getattr(mark, "label", None) for mark in marks):
        labels += point_labels(marks, plan.taken(theme), plan.x, plan.y, theme)
    return replace(plan, labels=labels)
