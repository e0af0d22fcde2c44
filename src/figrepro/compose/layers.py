"""Drawing each layer of a chart, and putting them on common axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from figrepro.base.errors import error, located
from figrepro.compose.charts import ChartSpec, LayerSpec
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet
from figrepro.compose.palette import restyled_series
from figrepro.compose.registry import load_kind
from figrepro.scene import Axis, Entry, Layer, Numbers
from figrepro.scene.colors import DASHES
from figrepro.scene.text import join
from figrepro.spec.appearance import PanelOptions


@dataclass(frozen=True)
class DrawnLayer:
    spec: LayerSpec
    name: str
    data: Dataset
    sheet: Sheet

    @property
    def y(self) -> str:
        """The name of its upright scale."""
        return "right" if self.spec.keys.axis == "right" else "y"

    def drawing(self, panel: str) -> Drawing | None:
        """A layer that is not split into panels is drawn in them all."""
        return next((drawing for drawing in self.sheet.panels if drawing.name in (panel, "")), None)

    def zones(self) -> dict[str, str]:
        """The zone of each of its scales that holds dates."""
        times, is_level = self.data.times, bool(self.sheet.panels[0].y.categories)
        return {"x" if key == "x" or is_level else self.y: times[key] for key in "xy" if key in times}

    def dated(self, block: Numbers) -> Numbers:
        """The block, knowing which of its columns are dates."""
        on = {"x": self.sheet.on_x, self.y: self.sheet.on_y}
        times = {
            name: zone for scale, zone in self.zones().items() for name in on[scale] if name in block.columns
        }
        return replace(block, times={**block.times, **times}) if times else block


def with_named_series(chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset]) -> dict[LayerSpec, Dataset]:
    """Where layers show different things, and so need a legend, one without series gets its own name."""
    named = {layer: datasets[layer] for layer in chart.layers}
    differ = len({_quantity(layer, data) for layer, data in named.items()} - {""}) > 1
    for layer, data in named.items():
        if data.series_names == ("",) and (name := layer.keys.name or (differ and _quantity(layer, data))):
            panels = {
                panel: tuple(replace(series, name=name) for series in members)
                for panel, members in data.panels.items()
            }
            named[layer] = replace(
                data, panels=panels, series_names=(name,), aliases={**data.aliases, "series": {name: name}}
            )
    # What one layer's spec says of a name, such as `highlight`, another inherits without having that name.
    known = {
        key: {a: n for data in named.values() for a, n in data.aliases.get(key, {}).items()}
        for key in ("series", "panel")
    }
    return {layer: replace(data, aliases={**data.aliases, **known}) for layer, data in named.items()}


def draw_layers(
    chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset], overrides: Mapping[str, PanelOptions]
) -> list[DrawnLayer]:
    drawn: list[DrawnLayer] = []
    placed: dict[str, tuple[str, ...]] = {}
    for layer in chart.layers:
        data = _set_apart(layer, replace(datasets[layer], placed=dict(placed)), drawn)
        with located(layer.options.place("kind") if drawn else layer.options.place()):
            sheet = _draw(layer, data, overrides)
        drawn.append(DrawnLayer(layer, _name(layer, data, drawn), data, sheet))
        placed |= {
            panel.name: names for panel in sheet.panels if (names := panel.x.categories or panel.y.categories)
        }
    return drawn


def stacked(layers: Sequence[DrawnLayer], panel: str) -> tuple[dict[str, Axis], list[Layer]]:
    """The axes and layers of one panel."""
    axes: dict[str, Axis] = {}
    stack: list[Layer] = []
    zones: dict[str, str | None] = {}
    for layer in layers:
        if not (drawing := layer.drawing(panel)):
            continue
        for name, axis in (("x", drawing.x), (layer.y, drawing.y)):
            with located(layer.spec.options.place("x" if name == "x" else "y")):
                if (zones.setdefault(name, layer.zones().get(name)) is None) != (name not in layer.zones()):
                    raise error(
                        f"dates and numbers cannot share the {name} axis", hint="Draw them as subfigures."
                    )
                axes[name] = _common(axes[name], axis, name) if name in axes else axis
        if layer.y == "right" and drawing.y.categories:
            raise error(
                "the right axis holds numbers, not names", layer.spec.options.place("axis"), "Remove `axis`."
            )
        entries = _distinct(
            drawing.entries, layer, [entry for below in stack for entry in below.entries], layers[0]
        )
        stack.append(
            Layer(
                tuple(drawing.marks), tuple(map(layer.dated, drawing.numbers)), entries, layer.name, y=layer.y
            )
        )
    return {"y": Axis(ticks=()), **axes}, stack


def _quantity(layer: LayerSpec, data: Dataset) -> str:
    """What a layer's values are of, as a reader would name it."""
    heading = data.headings.get("y", "")
    written = layer.options._document.content.get("y")
    # On the left, a layer's label is that of the axis, which it shares.
    is_own = isinstance(written, dict) and layer.keys.axis == "right"
    return (is_own and getattr(layer.options, "y").label) or heading  # noqa: B009


def _name(layer: LayerSpec, data: Dataset, below: Sequence[DrawnLayer]) -> str:
    if not below:
        return ""
    is_new = _quantity(layer, data) != _quantity(below[0].spec, below[0].data)
    name = stem = layer.keys.name or (is_new and _quantity(layer, data)) or layer.options.kind
    taken = [other.name for other in below]
    if layer.keys.name in taken:
        raise error(f"two layers are named `{name}`", layer.options.place("name"), "Rename one.")
    while name in taken:
        name = f"{stem} {len(taken) + 1}"
        taken.append("")
    return name


def _set_apart(layer: LayerSpec, data: Dataset, below: Sequence[DrawnLayer]) -> Dataset:
    """A series that an earlier layer of the same kind has keeps its colour, and takes another dash."""
    styles = dict(data.styles)
    for name, style in styles.items():
        turn = sum(
            other.spec.options.kind == layer.options.kind and name in other.data.styles for other in below
        )
        if turn and "dash" not in style:
            styles[name] = {
                **style,
                "dash": DASHES[turn % (len(DASHES) - 1)],
                "hollow": style.get("hollow", True),
            }
    return replace(data, styles=styles)


def _draw(layer: LayerSpec, data: Dataset, overrides: Mapping[str, PanelOptions]) -> Sheet:
    """A panel with styles of its own is taken from a drawing of everything in those styles."""
    draw = load_kind(layer.options.kind).draw
    sheet = draw(layer.options, data)
    panels = {panel.name: panel for panel in sheet.panels}
    by_styles: dict[str, list[str]] = {}
    for name in (name for name, override in overrides.items() if override.styles and name in panels):
        by_styles.setdefault(repr(overrides[name].styles), []).append(name)
    for names in by_styles.values():
        again = draw(layer.options, restyled_series(data, overrides[names[0]].styles))
        panels |= {panel.name: panel for panel in again.panels if panel.name in names}
    return replace(sheet, panels=list(panels.values())) if by_styles else sheet


def _common(first: Axis, later: Axis, name: str) -> Axis:
    """The axis that two layers share: as the first has it, with what only the later one sets."""
    hint = "Put the layer on `axis: right`, or draw it as a subfigure."
    if bool(first.categories) != bool(later.categories):
        raise error(f"names and numbers cannot share the {name} axis", hint=hint)
    shorter, longer = sorted((first, later), key=lambda axis: len(axis.categories))
    if longer.categories[: len(shorter.categories)] != shorter.categories:
        raise error(
            f"the layers order the names on the {name} axis differently", hint="Give both one `order`."
        )
    unset, ours, theirs = Axis().settings(), first.settings(), later.settings()
    for key in ("scale", "limits", "ticks", "format"):
        if (
            ours[key] != theirs[key]
            and theirs[key] != unset[key]
            and (key == "scale" or ours[key] != unset[key])
        ):
            raise error(
                f"the layers share the {name} axis, but differ in its `{key}`", hint=f"Set it above. {hint}"
            )
    settings = {
        key: theirs[key] if value == unset[key] and key != "label" else value for key, value in ours.items()
    }
    return replace(Axis(**settings), categories=longer.categories, groups=longer.groups)


def _distinct(
    entries: Sequence[Entry], layer: DrawnLayer, below: Sequence[Entry], first: DrawnLayer
) -> tuple[Entry, ...]:
    """An entry that an earlier layer has is left out, or says what it is of if that differs."""
    labels = {entry.label for entry in below}
    is_other = layer.spec.keys.name or _quantity(layer.spec, layer.data) != _quantity(first.spec, first.data)
    kept = [entry for entry in entries if is_other or entry.label not in labels]
    return tuple(
        replace(entry, label=join(entry.label, " (", layer.name, ")")) if entry.label in labels else entry
        for entry in kept
    )
