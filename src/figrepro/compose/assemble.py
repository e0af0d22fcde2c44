"""From a kind's drawings to a Scene, with everything that all kinds share."""

from collections.abc import Iterable
from string import ascii_lowercase

import numpy as np

from figrepro.base.columns import Flags, describe_rows
from figrepro.base.errors import Place, Problems, error, warn
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, restyled
from figrepro.compose.grouping import are_numbers
from figrepro.scene import (
    Arrangement,
    ColorScale,
    Layer,
    Legend,
    Look,
    Numbers,
    Page,
    Panel,
    Scale,
    Scene,
    scale_for,
)
from figrepro.scene.marks import Rule, Style
from figrepro.scene.text import exact, join
from figrepro.spec.appearance import GridOptions, LegendOptions, PanelOptions, ReferenceLine
from figrepro.spec.channels import Panels
from figrepro.spec.options import Options


def compose(options: Options, data: Dataset, sheet: Sheet, page: Page) -> Scene:
    problems = Problems()
    arranged = options.panel or Panels()
    overrides: dict[str, PanelOptions] = {}
    rules: list[tuple[str | None, Rule]] = []
    for name, override in options.panels.items():
        with problems.gather():
            overrides[data.shown_name("panel", name, options.place("panels", name))] = override
    for index, line in enumerate(options.reference_lines):
        with problems.gather():
            place = options.place("reference_lines", index)
            rules.append((line.panel and data.shown_name("panel", line.panel, place), _rule(line)))
    legend, grid = options.legend or LegendOptions(), options.grid or GridOptions(axis="none")
    omitted = set()
    for name in legend.omit:
        with problems.gather():
            omitted.add(data.shown_name("series", name, options.place("legend", "omit")))

    panels = []
    for index, drawing in enumerate(sheet.panels):
        own_rules = [rule for name, rule in rules if name in (None, drawing.name)]
        override = overrides.get(drawing.name, PanelOptions())
        panels.append(_panel(drawing, index, arranged, override, own_rules, omitted, sheet.color))
    measures = [("x", sheet.on_x, [p.x for p in panels]), ("y", sheet.on_y, [p.y for p in panels])]
    if sheet.color:
        measures.append(("value", ("value",), [sheet.color] * len(panels)))
    for key, names, axes in measures:
        with problems.gather():
            _check_axis(options, data, zip(panels, axes, strict=True), key, names)
    problems.raise_any()
    if not any(np.isfinite(v).any() for p in panels for b in p.numbers for v in b.columns.values()):
        raise error("there is no number to draw", options.place("data"), "Every value is missing.")

    grid_color = grid.color or (Look.grid_color if grid.dash == "solid" else "#bbbbbb")
    return Scene(
        kind=options.kind,
        panels=tuple(panels),
        page=page,
        series=data.series_names,
        title=options.title,
        legend=Legend(legend.position, legend.columns, legend.frame, legend.at, _legend_title(legend, data)),
        arrangement=Arrangement(arranged.columns, arranged.share, arranged.repeat_labels),
        look=Look(grid.axis, grid.dash, grid_color, options.frame, options.tick_direction),
    )


def _legend_title(legend: LegendOptions, data: Dataset) -> str:
    if legend.title is not None:
        return legend.title
    # Bare numbers, such as learning rates, say nothing without the name of their column.
    heading = data.headings.get("series", "")
    return heading if are_numbers(data.series_names) and heading.lower() != "series" else ""


def _rule(line: ReferenceLine) -> Rule:
    style = Style(line.color, dash=line.dash, line_width=line.line_width)
    if line.x is not None:
        return Rule("", style, "x", line.x, line.label)
    return Rule("", style, "y", line.y or 0.0, line.label)


def _panel(
    drawing: Drawing,
    index: int,
    arranged: Panels,
    override: PanelOptions,
    rules: list[Rule],
    omitted: set[str],
    color: ColorScale | None,
) -> Panel:
    title = override.title if override.title is not None else drawing.name if arranged.titles else ""
    if arranged.tags:
        letters = ascii_lowercase[index % 26] * (index // 26 + 1)
        title = join(f"({letters}) ", title) if title else f"({letters})"
    return Panel(
        name=drawing.name,
        scales={
            "x": scale_for(restyled(drawing.x, override.x)),
            "y": scale_for(restyled(drawing.y, override.y)),
        }
        | ({"color": color} if color else {}),
        layers=(
            Layer(
                (*drawing.marks, *rules),
                tuple(drawing.numbers),
                tuple(entry for entry in drawing.entries if entry.series not in omitted),
            ),
        ),
        title=title,
        legend_position=override.legend,
    )


def _check_axis(
    options: Options, data: Dataset, axes: Iterable[tuple[Panel, Scale]], key: str, names: tuple[str, ...]
) -> None:
    """Refuse what a log axis cannot show, and warn of what the stated limits cut off."""
    unloggable: list[tuple[Numbers, str, Flags]] = []
    outside: list[tuple[Numbers, str, Flags]] = []
    for panel, axis in axes:
        low, high = axis.limits
        if low is not None and high is not None and low > high:
            low, high = high, low
        if axis.log_base:
            _check_log_settings(panel, axis, key, options.place(key))
        for block in panel.numbers:
            for name in filter(block.columns.__contains__, names):
                values = block.columns[name]
                if axis.log_base:
                    # A spread may reach below zero; it then runs off the axis like any other excess.
                    (outside if name == "low" else unloggable).append((block, name, values <= 0))
                if low is not None:
                    outside.append((block, name, values < low))
                if high is not None:
                    outside.append((block, name, values > high))
    if found := _first_of(unloggable, data, options):
        hint = "Use `scale: linear`, or leave those rows out with `where`."
        raise error(f"a log {key} axis cannot show {found[1]}", found[0], hint)
    if found := _first_of(outside, data, options):
        warn(f"outside the limits of the {key} axis: {found[1]}", found[0], "Widen or remove `limits`.")


def _check_log_settings(panel: Panel, axis: Scale, key: str, place: Place) -> None:
    if axis.categories:
        raise error(f"the {key} axis holds names, so it has no scale", place, "Remove `scale`.")
    rules = [mark.value for mark in panel.marks if isinstance(mark, Rule) and mark.axis == key]
    for value in (*axis.limits, *(axis.ticks or ()), *rules):
        if value is not None and value <= 0:
            hint = "Its limits, ticks and reference lines must be above zero."
            raise error(f"a log {key} axis cannot show {exact(value)}", place, hint)


def _first_of(
    flagged: list[tuple[Numbers, str, Flags]], data: Dataset, options: Options
) -> tuple[Place, str] | None:
    found = [(block, name, np.flatnonzero(flags)) for block, name, flags in flagged if flags.any()]
    if not found:
        return None
    block, name, rows = found[0]
    example = f"{name} = {exact(block.columns[name][rows[0]])}"
    traced = [(block.origins, rows) for block, _, rows in found if block.origins is not None]
    if not traced:
        return options.place("data"), example
    first, lines = describe_rows(traced)
    return data.clickable(first), f"{example} ({lines})"
