"""What a reader needs in order to trust, or doubt, an extracted panel."""

from figrepro.base.errors import listing
from figrepro.extract.model.axis import ReadAxis
from figrepro.extract.model.figure import ReadPanel
from figrepro.extract.model.geometry import AXIS_NAMES


def describe_panel(panel: ReadPanel) -> list[str]:
    measured = [series for series in panel.series if not series.fitted]
    noun = "points" if panel.bars is None else "bars"
    count = sum(len(series.rows) for series in measured)
    summary = (
        f"{count:,} {noun} in {len(measured)} series ({listing((series.name for series in measured), 5)})"
    )
    lines = [_describe_axis(axis, panel.box.extent(axis.direction)) for axis in panel.axes] + panel.checks
    if fits := [series.name for series in panel.series if series.fitted]:
        lines.append(f"fitted, not measured: {listing(fits, 5)}")
    for part, what in (("error", "error bars"), ("band", "bands")):
        if any(getattr(row, part) for series in measured for row in series.rows):
            lines.append(f"{what} are read")
    if panel.legend and panel.legend.borrowed:
        lines.append("named from the legend of another panel")
    return [
        f"{panel.name}: {summary}" if panel.name else summary,
        *(f"  {line}" for line in lines + panel.notes),
    ]


def _describe_axis(axis: ReadAxis, length: float) -> str:
    name, scale, count = AXIS_NAMES[axis.direction], axis.scale, len(axis.ticks)
    if scale is None:
        return f"{name}: {count} categories" + (
            "" if axis.ticks[0].value is None else ", at their printed numbers"
        )
    labels = f"{count} labels" if count > 1 else "1 label"
    residual = f"residual {scale.residual:.3f} pt ({scale.residual / length:.3%} of the axis)"
    text = f"{name}: {'log' if scale.log else 'linear'}, from {labels} {axis.source}, "
    text += residual if count != 2 else "too few to leave a residual"
    if axis.offset:
        text += ", labels × {:g} + {:g}".format(*axis.offset)
    return text + (f", in {axis.unit}" if axis.unit else "")
