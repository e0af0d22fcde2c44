"""A figure's values as CSV."""

from typing import TypeAlias

from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.dates import iso_date
from figrepro.extract.model.figure import Datum, ReadFigure, ReadSeries
from figrepro.extract.model.traces import MarkForm
from figrepro.extract.output.layers import SpecLayer, layers_of, needs_layer_column
from figrepro.tables.write import write_csv

Cell: TypeAlias = float | str | None


def csv_text(figure: ReadFigure) -> str:
    """`panel,series,x,y,provenance`, and those further columns that this figure needs."""
    layers = layers_of(figure)
    records = [
        _record(figure, layer, series, row) | ({"layer": layer.key} if needs_layer_column(layers) else {})
        for layer in layers
        for series in layer.series
        for row in series.rows
    ]
    header = list(dict.fromkeys(name for record in records for name in record))
    header.sort(key=lambda name: name == "layer")
    return write_csv(header, ([plain_number(record.get(name)) for name in header] for record in records))


def _record(figure: ReadFigure, layer: SpecLayer, series: ReadSeries, row: Datum) -> dict[str, Cell]:
    axes = layer.panel.axes_of(series.trace)
    across, along = axes[1 - series.direction], axes[series.direction]
    record: dict[str, Cell] = {
        "panel": layer.panel.name,
        "series": series.name,
        "x": written(row.x, across),
        "y": written(row.y, along) if series.form is not MarkForm.CELLS else row.y,
        "provenance": "fitted" if series.fitted else row.provenance or figure.provenance,
    }
    if series.trace.centreless:
        record["x" if row.x_error else "y"] = None
    spans = {
        ("low", "high"): row.error,
        ("inner_low", "inner_high"): row.inner_error,
        ("x_low", "x_high"): row.x_error,
        ("band_low", "band_high"): row.band,
    }
    for names, ends in (*spans.items(), (("left", "right"), row.edges)):
        record |= zip(names, ends, strict=True) if ends else ()
    record |= row.quartiles._asdict() if row.quartiles else {}
    record |= {"total": row.total} if row.total is not None else {}
    record |= {"run": row.run} if row.run else {}
    record |= {"color": row.shade} if row.shade is not None else {}
    return record | ({"label": row.label} if row.label else {})


def written(value: float | str, axis: ReadAxis) -> float | str:
    """A value on an axis, as a file gives it."""
    if axis.dates and axis.scale and not isinstance(value, str):
        return iso_date(value, axis.scale.error(0))
    return value


def plain_number(value: Cell) -> Cell:
    return int(value) if isinstance(value, float) and value.is_integer() and abs(value) < 1e15 else value
