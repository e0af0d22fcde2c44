"""Panels inside panels: a zoom, or a chart of its own."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from figrepro.base.errors import error, located, suggest, warn
from figrepro.compose.charts import ChartSpec, InsetSpec, LayerSpec
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import restyled
from figrepro.compose.panels import compose_chart, look_of
from figrepro.compose.positions import settled
from figrepro.scene import Axis, Inset, Panel, Subfigure, scale_for
from figrepro.spec.composition import Zoom


def insets_of(
    chart: ChartSpec,
    panels: Sequence[Panel],
    datasets: Mapping[LayerSpec, Dataset],
    number_names: Collection[str],
) -> list[Panel]:
    insets: list[Panel] = []
    for spec in chart.insets:
        keys, hosts = spec.keys, panels
        if keys.inside:
            name = datasets[chart.layers[0]].shown_name("panel", keys.inside, spec.document.place("inside"))
            hosts = [panel for panel in panels if panel.name == name]
        with located(spec.document.place("zoom")):
            pairs = (
                [(host, _zoom(host, keys.zoom)) for host in hosts]
                if keys.zoom
                else _charted(spec, hosts, datasets, number_names)
            )
        for host, inset in pairs:
            if keys.zoom and _misses_data(inset.x, host):
                where = f" of `{host.name}`" if host.name else ""
                hint = "Give its `x` in the units of the axis."
                warn(
                    f"the zoom lies beyond the data{where}, so it is empty", spec.document.place("zoom"), hint
                )
            own = keys.name or ("zoom" if keys.zoom else "inset")
            name = stem = f"{host.name} / {own}" if host.name else own
            taken = [panel.name for panel in (*panels, *insets)]
            name = name if name not in taken else f"{stem} {len(insets) + 1}"
            place = Inset(host.name, keys.position, keys.at, keys.inset_size, is_zoom=bool(keys.zoom))
            insets.append(replace(inset, name=name, place=place, aliases=(own,)))
    return insets


def _zoom(host: Panel, zoom: Zoom) -> Panel:
    """A zoom has its panel's scales, without their labels, and no numbers of its own."""
    scales = {}
    for name in ("x", "y", "right"):
        if outer := host.scales.get(name):
            options = getattr(zoom, name, None)
            if options and outer.categories:
                raise error(
                    f"the {name} axis holds names, so it cannot be zoomed", hint="Choose rows with `where`."
                )
            plain = Axis(scale=outer.scale, format=outer.format, categories=outer.categories, zone=outer.zone)
            scales[name] = scale_for(
                settled(restyled(plain, options), outer.zone if outer.scale == "time" else None)
            )
    return Panel("", scales, (), look=host.look)


def _misses_data(zoomed: Axis, host: Panel) -> bool:
    blocks = [block.columns for layer in host.layers for block in layer.numbers]
    columns = [own[key] for own in blocks for key in ("x", "left", "right") if key in own]
    start, end = zoomed.limits
    if start is None or end is None or not columns:
        return False
    x = np.concatenate(columns)
    return not ((x >= min(start, end)).any() and (x <= max(start, end)).any())


def _charted(
    spec: InsetSpec,
    hosts: Sequence[Panel],
    datasets: Mapping[LayerSpec, Dataset],
    number_names: Collection[str],
) -> list[tuple[Panel, Panel]]:
    """Each host with the inset's panel of the same name, or with its only one."""
    assert spec.chart
    options, composed = spec.chart.options, compose_chart(spec.chart, datasets, number_names)
    if any(panel.color for panel in composed.panels):
        raise error("an inset has no room for a colour bar", options.place("kind"), "Draw it as a subfigure.")
    names = [host.name for host in hosts]
    for panel in () if spec.keys.inside else composed.panels:
        if panel.name and panel.name not in names:
            raise error(
                f"there is no panel `{panel.name}` to hold the inset",
                options.place("panel"),
                suggest(panel.name, names, "panels"),
            )
    pairs = []
    for host in hosts:
        for panel in (panel for panel in composed.panels if panel.name in (host.name, "")):
            # The host's legend serves for the series that both have.
            shown = {entry.label for entry in host.entries if not options.legend}
            layers = tuple(
                replace(own, entries=tuple(e for e in own.entries if e.label not in shown))
                for own in panel.layers
            )
            legend = (
                replace(composed.legend, position="inside")
                if composed.legend.position == "auto"
                else composed.legend
            )
            inset = replace(
                panel,
                layers=layers,
                title=options.title,
                look=look_of(options),
                subfigure=Subfigure(legend=legend),
            )
            pairs.append((host, inset))
    return pairs
