"""From a chart's layers to its panels, with everything that all kinds share."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from figrepro.base.errors import Place, Problems, error, located, suggest, warn
from figrepro.compose.annotations import annotated
from figrepro.compose.axis_checks import check_axis
from figrepro.compose.charts import ChartSpec, LayerSpec
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import restyled
from figrepro.compose.facets import arranged, letter, tagged
from figrepro.compose.grouping import are_numbers
from figrepro.compose.layers import DrawnLayer, draw_layers, stacked
from figrepro.compose.palette import check_styled_names
from figrepro.compose.positions import is_past_names, position, require_axis, settled
from figrepro.scene import Arrangement, Axis, ColorScale, Layer, Legend, Look, Panel, Scale, scale_for
from figrepro.scene.marks import Rule, Style
from figrepro.scene.text import matches
from figrepro.spec.appearance import GridOptions, LegendOptions, PanelOptions, ReferenceLine
from figrepro.spec.channels import AxisOptions, Channel, Panels
from figrepro.spec.options import FigureOptions, Options, composition_of

_BROKEN_GRID = "#bbbbbb"  # Darker than a solid grid, as it has less ink.


@dataclass(frozen=True)
class Composed:
    """Panels, with what holds for them all."""

    panels: Sequence[Panel]
    arrangement: Arrangement
    legend: Legend
    is_wide: bool


def compose_chart(
    chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset], number_names: Collection[str]
) -> Composed:
    options, problems = chart.options, Problems()
    own = [datasets[layer] for layer in chart.layers]
    grid = {name: cell for data in own for name, cell in data.grid.items()}
    names = list(
        dict.fromkeys(name for data in own for name in data.panels if name or len(data.panels) > 1)
    ) or [""]

    def panels_named(name: str, place: Place) -> list[str]:
        """By name, or by that of their row or column, in which `*` stands for any text."""
        known = [
            *own[0].aliases.get("panel", {}).items(),
            *((a, n) for n, at in grid.items() for a in (at.row, at.column)),
        ]
        found = [panel for alias, panel in known if alias == name] or [
            panel for alias, panel in known if matches(alias, name)
        ]
        if not found:
            problems.add(
                f"the data has no panel `{name}`",
                place,
                suggest(name, [alias for alias, _ in known], "panel names"),
            )
        return found

    overrides: dict[str, PanelOptions] = {}
    for name, override in options.panels.items():
        check_styled_names(override.styles, own, options._document, problems, "panels", name)
        for panel_name in panels_named(name, options.place("panels", name)):
            given = {key: getattr(override, key) for key in override.model_fields_set}
            overrides[panel_name] = overrides.get(panel_name, override).model_copy(update=given)
    layers = draw_layers(chart, datasets, overrides)
    panels = []
    for name in names:
        with problems.gather():
            panels.append(_panel(name, layers, overrides.get(name, PanelOptions())))
    problems.raise_any()
    panels, arrangement = arranged(panels, options.panel or Panels(), grid)
    panels = [_titled(panel, index, options, overrides.get(panel.name)) for index, panel in enumerate(panels)]
    panels = without_entries(panels, options, own, problems)
    for index, line in enumerate(options.reference_lines):
        with problems.gather(place := options.place("reference_lines", index)):
            chosen = panels_named(line.panel, place) if line.panel else names
            panels = [_with_rule(p, line, options, place) if p.name in chosen else p for p in panels]
    for layer in layers:
        _check_axes(layer, panels, problems)
    problems.raise_any()
    if not any(np.isfinite(v).any() for p in panels for b in p.numbers for v in b.columns.values()):
        raise error("there is no number to draw", options.place("data"), "Every value is missing.")
    panels = annotated(
        panels, options, panels_named, own[0].aliases.get("series", {}), number_names, problems
    )
    problems.raise_any()
    is_wide = len(panels) > 1 or any(layer.sheet.is_wide for layer in layers)
    return Composed(panels, arrangement, legend_of(options, own), is_wide)


def look_of(options: FigureOptions, override: PanelOptions | None = None) -> Look:
    grid = (override and override.grid) or options.grid or GridOptions(axis="none")
    color = grid.color or (
        "#ffffff" if grid.background else Look.grid_color if grid.dash == "solid" else _BROKEN_GRID
    )
    frame_color = override.frame_color if override else None
    return Look(
        grid.axis,
        grid.dash,
        color,
        options.frame,
        options.tick_direction,
        grid.minor,
        grid.background,
        frame_color,
    )


def legend_of(options: FigureOptions, datasets: Sequence[Dataset]) -> Legend:
    legend, title = options.legend or LegendOptions(), ""
    # Bare numbers, such as learning rates, say nothing without the name of their column.
    if len(headings := {data.headings.get("series", "") for data in datasets}) == 1:
        heading = headings.pop()
        title = (
            heading
            if all(are_numbers(data.series_names) for data in datasets) and heading.lower() != "series"
            else ""
        )
    return Legend(
        legend.position,
        legend.columns,
        legend.frame,
        legend.at,
        title if legend.title is None else legend.title,
    )


def without_entries(
    panels: Sequence[Panel], options: FigureOptions, datasets: Sequence[Dataset], problems: Problems
) -> list[Panel]:
    """Without the legend entries of the series, or of the layers, that `omit` names."""
    known = {alias: name for data in datasets for alias, name in data.aliases.get("series", {}).items()}
    layers = {layer.name for panel in panels for layer in panel.layers} - {""}
    omit = options.legend.omit if options.legend else ()
    for name in (name for name in omit if name not in known and name not in layers and name != options.kind):
        problems.add(
            f"the data has no series `{name}`",
            options.place("legend", "omit"),
            suggest(name, [*known, *layers], "series names"),
        )
    omitted = {known[name] for name in omit if name in known}

    def kept(layer: Layer) -> Layer:
        is_omitted = (layer.name or options.kind) in set(omit) - known.keys()
        return replace(
            layer, entries=tuple(e for e in layer.entries if e.series not in omitted and not is_omitted)
        )

    return [replace(panel, layers=tuple(map(kept, panel.layers))) for panel in panels]


def _panel(name: str, layers: Sequence[DrawnLayer], override: PanelOptions) -> Panel:
    options = layers[0].spec.options
    axes, stack = stacked(layers, name)
    zones = {scale: zone for layer in reversed(layers) for scale, zone in layer.zones().items()}
    scales: dict[str, Scale] = {}
    for key, own in _on_screen(override, options, axes):
        with located(options.place("panels", name, key)):
            require_axis(key, axes)
            axes[key] = restyled(axes[key], own)
    for key in sorted(axes, key=("x", "y", "right").index):
        written = next((layer for layer in layers if layer.y == key), layers[0]).spec.options
        with located(written.place("x" if key == "x" else "y")):
            scales[key] = scale_for(settled(axes[key], zones.get(key)))
    colored = [layer for layer in layers if layer.sheet.color]
    for layer in colored:
        assert layer.sheet.color
        with located(layer.spec.options.place("kind")):
            bar = settled(layer.sheet.color, layer.data.times.get("color"))
            color = ColorScale.of(bar, layer.sheet.color.colors)
            if scales.setdefault("color", color) != color:
                raise error(
                    "the layers need different colour bars", hint="Colour only one of them by a number."
                )
    aspect = composition_of(options).aspect
    # The figure's legend would show a style that this panel does not use.
    legend = override.legend or ("inside" if override.styles and not options.legend else None)
    look = look_of(options, override) if override.grid or override.frame_color else None
    return Panel(name, scales, tuple(stack), legend_position=legend, aspect=aspect, look=look)


def _is_turned(options: Options, x: Axis, y: Axis) -> bool:
    """Whether the spec's `y` lies along the page's x, as that of horizontal bars does."""
    return bool(y.categories) and not x.categories and isinstance(getattr(options, "y", None), Channel)


def _on_screen(
    override: PanelOptions, options: Options, axes: Mapping[str, Axis]
) -> list[tuple[str, AxisOptions]]:
    """A panel's own axis settings, each with the scale that it is for."""
    settings = []
    for key in ("x", "y", "right"):
        if own := getattr(override, key):
            is_numeric = bool(own.model_fields_set - {"label"})
            key = "x" if key == "y" and is_numeric and _is_turned(options, axes["x"], axes["y"]) else key
            if key in axes and axes[key].categories and own.model_fields_set & {"limits", "ticks", "format"}:
                warn(
                    f"the {key} axis holds names, so only its `label` applies",
                    options.place("panels"),
                    "Set the other axis.",
                )
            settings.append((key, own))
    return settings


def _titled(panel: Panel, index: int, options: Options, override: PanelOptions | None) -> Panel:
    title = panel.title if override is None or override.title is None else override.title
    return replace(
        panel, title=tagged(title, letter(index)) if options.panel and options.panel.tags else title
    )


def _with_rule(panel: Panel, line: ReferenceLine, options: Options, place: Place) -> Panel:
    is_upright = line.x is not None or _is_turned(options, panel.x, panel.y)
    name = "x" if is_upright else "right" if line.axis == "right" else "y"
    require_axis(name, panel.scales)
    value = position(line.x if line.x is not None else line.y or 0.0, panel.scales[name])
    if is_past_names(value, panel.scales[name]):
        hint = "This axis holds names. Give one that is a number, or a place among them counted from 0."
        warn("the reference line is off the axis, so it is not drawn", place, hint)
    elif not panel.scales[name].admits(value):
        warn(
            "the reference line is outside the limits, so it is not drawn", place, "Widen or remove `limits`."
        )
    rule = Rule(
        "",
        Style(line.color, dash=line.dash, line_width=line.line_width),
        "x" if is_upright else "y",
        value,
        line.label,
    )
    return panel.with_marks([rule], on="right" if name == "right" else "y")


def _check_axes(drawn: DrawnLayer, panels: Sequence[Panel], problems: Problems) -> None:
    sheet = drawn.sheet
    for key, scale, names in (
        ("x", "x", sheet.on_x),
        ("y", drawn.y, sheet.on_y),
        ("value", "color", ("value", "color")),
    ):
        shown = [
            (panel.scales[scale], block)
            for panel in panels
            for layer in panel.layers
            if layer.name == drawn.names.name and scale in panel.scales
            for block in layer.numbers
        ]
        with problems.gather():
            check_axis(key, shown, names, drawn.data, drawn.spec.options.place("data"))
