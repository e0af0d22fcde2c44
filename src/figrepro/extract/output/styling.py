"""The settings that make a spec look like the chart that it came from."""

import re
from math import sqrt
from statistics import median
from typing import Any, TypeAlias

from figrepro.extract.model.axis import PRINTED, ReadAxis
from figrepro.extract.model.figure import ReadFigure, ReadPanel, ReadSeries
from figrepro.extract.model.geometry import AXIS_NAMES, Rect, X, Y
from figrepro.extract.model.ink import SeriesLook
from figrepro.extract.model.numerals import parse_numeral

Settings: TypeAlias = dict[str, Any]

# Papers shrink charts until their text is tiny. The spec is enlarged until it has this size, in points.
_LEGIBLE = 7
_WIDEST, _TALLEST = 14 * 72, 7.9 * 72
_SERIF = re.compile(r"serif|times|roman|stix|cmr|cmmi|nimbusrom|libertine|palat|pallad|termes", re.I)


def plain(text: str) -> str:
    """In a spec, a bare dollar would start math."""
    return text.replace("$", r"\$")


def axis_settings(panel: ReadPanel, direction: int) -> Settings:
    axis, frame = panel.axes[direction], panel.box
    ends = (frame.low(direction), frame.high(direction))
    settings: Settings = {"label": plain(panel.labels[direction])}
    if axis.scale:
        # Rounded points on the frame itself must stay inside the rounded limits.
        places = [row.at[direction] for series in panel.series for row in series.rows]
        settings["limits"] = [axis.scale.read(end) for end in (min(ends[0], *places), max(ends[1], *places))]
        settings |= (
            {"scale": "log", "minor_ticks": panel.style.minor_ticks[direction]} if axis.scale.log else {}
        )
    elif axis.ticks[0].value is None:
        margins = (axis.ticks[0].position - ends[0], ends[1] - axis.ticks[-1].position)
        before, after = (max(round(margin / axis.spacing, 2), 0.01) for margin in margins)
        settings["limits"] = [-before, round(len(axis.ticks) - 1 + after, 2)]
    elif min(values := [tick.value or 0 for tick in axis.ticks]) > 0 and max(values) > 8 * min(values):
        settings |= {"scale": "log", "minor_ticks": False}
    return settings | _ticks(axis)


def _ticks(axis: ReadAxis) -> Settings:
    if axis.ticks[0].value is None:
        return {"ticks": {index: plain(tick.words) for index, tick in enumerate(axis.ticks)}}
    values = [tick.value for tick in axis.ticks]
    if axis.source == PRINTED:
        return {}
    if axis.offset:
        return {"ticks": values}
    decimals = {len(tick.words.partition(".")[2]) for tick in axis.ticks}
    if len(decimals) == 1 and all(re.fullmatch(r"[-−]?\d+(\.\d{1,9})?", tick.words) for tick in axis.ticks):
        return {"ticks": values, "format": f".{decimals.pop()}f"}
    if all((numeral := parse_numeral(tick.words)) and numeral.base == "10" for tick in axis.ticks):
        return {"ticks": values, "format": "power"}
    return {"ticks": {tick.value: plain(tick.words) for tick in axis.ticks}}


def page_settings(
    figure: ReadFigure, panels: list[ReadPanel], written: list[ReadSeries]
) -> tuple[float, Settings]:
    """How much the spec enlarges the original, and the settings for the figure as a whole."""
    texts = [text for panel in figure.panels for axis in panel.axes for text in axis.texts]
    size = median(text.size for text in texts)
    frames = Rect.union(panel.box for panel in panels)
    region = (figure.region or frames).within(frames.grown(9 * size + 12))
    zoom = min(
        max(_LEGIBLE / size, 1 if figure.page else 0), _WIDEST / region.width, _TALLEST / region.height
    )
    first = panels[0].style
    settings: Settings = {
        "width": f"{max(zoom * region.width / 72, 2):.2f}in",
        "height": f"{max(zoom * region.height / 72, 1.6):.2f}in",
        "font": "serif" if _SERIF.search(texts[-1].font) else "sans",
        "font_size": min(round(max(zoom * size, _LEGIBLE) + 1), 30),
        "frame": "box" if first.boxed else "open",
        "legend": _legend(panels, written),
    }
    if first.ticks_inward:
        settings["tick_direction"] = "in"
    if ruled := [(way, paint) for way, paint in enumerate(first.grids) if paint]:
        way, paint = ruled[0]
        blended = bytes(round(255 - paint.opacity * (255 - part)) for part in bytes.fromhex(paint.color[1:]))
        color = "#ebebeb" if min(blended) > 250 else f"#{blended.hex()}"
        axis = "both" if len(ruled) == 2 else AXIS_NAMES[way]
        settings["grid"] = {"axis": axis, "dash": paint.dash, "color": color}
    return zoom, settings


def legend_position(panel: ReadPanel) -> str | None:
    """Where a panel has its own legend, or that it needs none. None leaves it to the figure."""
    if any(series.trace.point_label for series in panel.series):
        return "none"
    if not (panel.legend and panel.legend.inside):
        return None
    x, y = _share(panel.legend.box, panel.legend.inside)
    row = "upper" if y > 0.6 else "lower" if y < 0.4 else "center"
    column = "right" if x > 0.6 else "left" if x < 0.4 else "center"
    return "inside" if row == column else f"{row} {column}"


def _share(box: Rect, frame: Rect) -> list[float]:
    return [(box.centre[way] - frame.low(way)) / frame.extent(way) for way in (X, Y)]


def _legend(panels: list[ReadPanel], written: list[ReadSeries]) -> str | Settings:
    legend = next((panel.legend for panel in panels if panel.legend), None)
    position = legend_position(panels[0])
    if legend is None or position == "none":
        named = any(series.trace.name for panel in panels for series in panel.series)
        return position or ("auto" if named else "none")
    _, y = _share(legend.box, Rect.union(panel.box for panel in panels))
    position = position or ("top" if y > 1 else "bottom" if y < 0 else "inside" if legend.inside else "right")
    settings: Settings = {"frame": True} if legend.framed else {}
    # Without a title of its own, a legend of numbers would be headed by the name of the CSV's column.
    if legend.title or all(map(parse_numeral, legend.names)):
        settings["title"] = plain(legend.title)
    listed = {series.name for series in written if series.listed and series.trace.name}
    if listed and (omitted := [series.name for series in written if series.name not in listed]):
        settings["omit"] = list(dict.fromkeys(omitted))
    return {"position": position} | settings if settings else position


def style(look: SeriesLook, marker_size: float, zoom: float) -> Settings:
    settings: Settings = {"color": (look.bar.fill or "#ffffff") if look.bar else look.color}
    if look.bar:
        settings |= {"hatch": look.bar.hatch[:8]} if look.bar.hatch else {}
    else:
        settings["marker"] = look.symbol.name if look.symbol else "none"
        settings["dash"] = look.line.dash if look.line else "none"
    if look.symbol:
        # A diamond's size is the length of its side.
        side = marker_size / sqrt(2) if look.symbol.name == "diamond" else marker_size
        settings["marker_size"] = min(max(round(zoom * side, 1), 0.5), 100)
        if look.symbol.paint.fill in (None, "#ffffff") and look.symbol.name not in ("plus", "cross"):
            settings["hollow"] = True
    if look.line:
        settings["line_width"] = _line_width(look.line.width, zoom)
    outline = look.bar or (look.symbol and look.symbol.paint)
    if outline and outline.stroke and outline.width and outline.stroke != settings["color"]:
        settings["edge"] = outline.stroke
    if look.paints[0].opacity < 1:
        settings["opacity"] = max(look.paints[0].opacity, 0.01)
    return settings


def _line_width(width: float, zoom: float) -> float:
    return min(max(round(zoom * width, 2), 0.2), 50)


def rule_settings(panel: ReadPanel, zoom: float, name_panel: bool) -> list[Settings]:
    lines = []
    for rule in panel.rules:
        if scale := panel.axes[rule.direction].scale:
            line: Settings = {AXIS_NAMES[rule.direction]: scale.read(rule.position)}
            line |= {"label": plain(rule.name)} if rule.name else {}
            line |= {"panel": panel.name} if name_panel else {}
            paint = rule.paint
            lines.append(
                line
                | {"color": paint.color, "dash": paint.dash, "line_width": _line_width(paint.width, zoom)}
            )
    return lines
