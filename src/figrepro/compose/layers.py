"""Drawing each layer of a chart, and putting them on common axes."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from figrepro.base.errors import error, located
from figrepro.compose.charts import ChartSpec, LayerSpec
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet
from figrepro.compose.grouping import names_on
from figrepro.compose.highlight import highlighted, with_own_highlight
from figrepro.compose.layer_names import LayerName, distinct_entries, layer_names
from figrepro.compose.palette import restyled_series
from figrepro.compose.registry import load_kind
from figrepro.scene import Axis, Layer, Numbers
from figrepro.scene.colors import DASHES
from figrepro.spec.appearance import PanelOptions


@dataclass(frozen=True)
class DrawnLayer:
    spec: LayerSpec
    names: LayerName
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


def draw_layers(
    chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset], overrides: Mapping[str, PanelOptions]
) -> list[DrawnLayer]:
    drawn: list[DrawnLayer] = []
    placed: dict[str, tuple[str, ...]] = {}
    everything = [datasets[layer] for layer in chart.layers]
    for layer, names in zip(chart.layers, layer_names(chart, datasets), strict=True):
        data = _set_apart(layer, replace(datasets[layer], placed=dict(placed)), drawn)
        with located(layer.options.place("kind") if drawn else layer.options.place()):
            sheet = _draw(layer, data, overrides)
        sheet = highlighted(sheet, layer.options, everything, is_inherited="highlight" in layer.inherited)
        drawn.append(DrawnLayer(layer, names, data, sheet))
        placed |= {
            panel.name: own for panel in sheet.panels if (own := names_on(panel.x) or names_on(panel.y))
        }
    return drawn


def stacked(layers: Sequence[DrawnLayer], panel: str) -> tuple[dict[str, Axis], list[Layer]]:
    """The axes and layers of one panel."""
    drawn = [(layer, drawing) for layer in layers if (drawing := layer.drawing(panel))]
    axes: dict[str, Axis] = {}
    firsts: dict[str, DrawnLayer] = {}
    for layer, drawing in drawn:
        place = layer.spec.options.place
        if layer.y == "right" and drawing.y.categories:
            raise error("the right axis holds numbers, not names", place("axis"), "Remove `axis`.")
        for name, key, axis in (("x", "x", drawing.x), (layer.y, "y", drawing.y)):
            first = firsts.setdefault(name, layer)
            if (name in first.zones()) != (name in layer.zones()):
                raise error(
                    f"dates and numbers cannot share the {name} axis", place(key), "Draw them as subfigures."
                )
            with located(place(key)):
                axes[name] = axis if first is layer else _common(axes[name], axis, name)
            # One column's name would be false of the other's values; the legend names both.
            columns = first.data.headings.get("y"), layer.data.headings.get("y")
            is_labelled = getattr(getattr(first.spec.options, "y", None), "label", None)
            if all(columns) and axes[name].label == columns[0] != columns[1] and not is_labelled:
                axes[name] = replace(axes[name], label="")
    first_options = layers[0].spec.options
    omitted = set(first_options.legend.omit if first_options.legend else ()) - set(
        layers[0].data.aliases["series"]
    )
    # Those of an omitted layer go first, so that a later layer's like entries are not taken for repeats.
    listed = [
        (own.names, () if (own.names.name or first_options.kind) in omitted else drawing.entries)
        for own, drawing in drawn
    ]
    entries = distinct_entries(listed)
    stack = [
        Layer(
            tuple(drawing.marks), tuple(map(layer.dated, drawing.numbers)), own, layer.names.name, y=layer.y
        )
        for (layer, drawing), own in zip(drawn, entries, strict=True)
    ]
    return {"y": Axis(ticks=()), **axes}, stack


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
    options = with_own_highlight(layer.options, data) if "highlight" in layer.inherited else layer.options
    sheet = draw(options, data)
    panels = {panel.name: panel for panel in sheet.panels}
    by_styles: dict[str, list[str]] = {}
    for name in (name for name, override in overrides.items() if override.styles and name in panels):
        by_styles.setdefault(repr(overrides[name].styles), []).append(name)
    for names in by_styles.values():
        again = draw(options, restyled_series(data, overrides[names[0]].styles))
        panels |= {panel.name: panel for panel in again.panels if panel.name in names}
    return replace(sheet, panels=list(panels.values())) if by_styles else sheet


def _common(first: Axis, later: Axis, name: str) -> Axis:
    """The axis that two layers share: as the first has it, with what only the later one sets."""
    hint = "Or put the layer on `axis: right`." if name == "y" else "Or draw the layer as a subfigure."
    if bool(first.categories) != bool(later.categories):
        hint = f"Points or a line over names are `kind: dots`, with `category` and `connect: true`. {hint}"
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
