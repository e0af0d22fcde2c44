"""What a chart's layers are called, so that a legend and a claim can tell them apart."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from figrepro.base.errors import error
from figrepro.compose.charts import ChartSpec, LayerSpec
from figrepro.compose.dataset import Dataset
from figrepro.scene import Entry
from figrepro.scene.text import join


class LayerName(NamedTuple):
    name: str  # Distinct within its chart, and empty for the first layer.
    quantity: str  # What it shows, as a reader would say; empty if all the layers show the same.


def layer_names(chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset]) -> list[LayerName]:
    columns = [datasets[layer].headings.get("y", "") for layer in chart.layers]
    labels = [getattr(getattr(layer.options, "y", None), "label", None) for layer in chart.layers]
    # A label that several columns have is that of their axis, and names none of them.
    uses = Counter(label for label, _ in set(zip(labels, columns, strict=True)))
    differ = len(set(columns) - {""}) > 1
    named: list[LayerName] = []
    for layer, column, label in zip(chart.layers, columns, labels, strict=True):
        quantity = layer.keys.name or (differ and (label if label and uses[label] == 1 else column)) or ""
        taken = [other.name for other in named]
        if layer.keys.name in taken:
            raise error(f"two layers are named `{quantity}`", layer.options.place("name"), "Rename one.")
        stem = layer.keys.name or (column != columns[0] and quantity) or layer.options.kind
        numbered = (f"{stem} {number}" if number > 1 else stem for number in count(1))
        named.append(
            LayerName(next(name for name in numbered if name not in taken) if named else "", quantity)
        )
    return named


def with_named_series(chart: ChartSpec, datasets: Mapping[LayerSpec, Dataset]) -> dict[LayerSpec, Dataset]:
    """Where layers show different things, and so need a legend, one without series is named for its own."""
    named = {}
    for layer, (_, name) in zip(chart.layers, layer_names(chart, datasets), strict=True):
        data = named[layer] = datasets[layer]
        if name and data.series_names == ("",):
            panels = {
                key: tuple(replace(rows, name=name) for rows in own) for key, own in data.panels.items()
            }
            aliases = {**data.aliases, "series": {name: name}}
            named[layer] = replace(data, panels=panels, series_names=(name,), aliases=aliases)
    # What one layer's spec says of a name, such as `highlight`, another inherits without having that name.
    known = {
        key: {alias: name for data in named.values() for alias, name in data.aliases.get(key, {}).items()}
        for key in ("series", "panel")
    }
    return {layer: replace(data, aliases={**data.aliases, **known}) for layer, data in named.items()}


def distinct_entries(layers: Sequence[tuple[LayerName, Sequence[Entry]]]) -> list[tuple[Entry, ...]]:
    """Each layer's entries. A label that several have says what each shows, or else is listed once."""
    shown = {(entry.label, name.quantity) for name, entries in layers for entry in entries}
    meanings, distinct = Counter(label for label, _ in shown), []
    seen: set[tuple[str, str]] = set()
    for (_, quantity), entries in layers:
        kept = [entry for entry in entries if (entry.label, quantity) not in seen]
        seen |= {(entry.label, quantity) for entry in entries}
        distinct.append(
            tuple(
                replace(entry, label=join(entry.label, ": ", quantity))
                if quantity and meanings[entry.label] > 1
                else entry
                for entry in kept
            )
        )
    return distinct
