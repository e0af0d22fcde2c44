"""The settings that format 1 stores, key by key. Stored baselines hold these names, so none may change."""

import zlib
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np

from figrepro.checks.baselines.presentation import SHAPE, Settings, as_json
from figrepro.scene import Axis, Panel, Scene
from figrepro.scene.marks import Band, Bars, Cells, Extension, Line, Mark, Notes, Points, Rule, Style

# For each mark: its noun, its own settings, and the arrays and texts that make up its shape.
_MARKS: dict[type, tuple[str, Callable[[Any], dict[str, Any]], Callable[[Any], list[Any]]]] = {
    Points: (
        "points",
        lambda points: {"sizes": None} if points.sizes is None else {},
        lambda points: [points.x, points.y, points.sizes],
    ),
    Line: ("line", lambda line: {"sparse_markers": line.sparse_markers}, lambda line: [line.x, line.y]),
    Extension: ("extension", lambda _: {}, lambda line: [line.x[: line.in_view], line.y[: line.in_view]]),
    Band: (
        "band",
        lambda band: {"whiskers": band.whiskers, "horizontal": band.horizontal},
        lambda band: [band.at, band.low, band.high],
    ),
    Bars: (
        "bars",
        lambda bars: {
            "thickness": bars.thickness,
            "horizontal": bars.horizontal,
            "labels": [
                {"format": each.format, "inside": each.inside, "color": each.color, "moved": each.moved}
                for each in bars.labels
            ],
        },
        lambda bars: [bars.at, bars.start, bars.end, *(each.values for each in bars.labels)],
    ),
    Rule: ("rule", lambda rule: {"axis": rule.axis, "value": rule.value, "label": rule.label}, lambda _: []),
    Notes: ("notes", lambda _: {}, lambda notes: [notes.x, notes.y, notes.texts]),
    Cells: (
        "cells",
        lambda cells: {"format": cells.format, "labelled": cells.labelled},
        lambda cells: [cells.values],
    ),
}


def figure_settings(scene: Scene) -> Settings:
    page, legend, arrangement, look = scene.page, scene.legend, scene.arrangement, scene.look
    settings: Settings = {
        "figure": {
            "kind": scene.kind,
            "title": scene.title,
            "panels": [panel.name for panel in scene.panels],
            "series": list(dict.fromkeys(entry.series for entry in scene.entries())),
        },
        "page": {
            "venue": page.venue.name,
            "width (pt)": round(page.width, 2),
            "height (pt)": page.height and round(page.height, 2),
            "font": Path(page.font).name,
            "font_size": page.font_size,
            "small_font_size": page.small_font_size,
            "font_mode": page.venue.font_mode,
            "dpi": page.dpi,
        },
        "legend": {
            "position": legend.position,
            "columns": legend.columns,
            "frame": legend.frame,
            "at": legend.at,
            "title": legend.title,
        },
        "panels": {
            "columns": arrangement.columns,
            "share": arrangement.share,
            "repeat_labels": arrangement.repeat_labels,
        },
        "look": {
            "grid": look.grid,
            "grid_dash": look.grid_dash,
            "grid_color": look.grid_color,
            "frame": look.frame,
            "tick_direction": look.tick_direction,
        },
    }
    if color := scene.panels[0].color:
        settings["colour bar"] = {"colors": color.colors, **_axis(color)}
    return {thing: as_json(values) for thing, values in settings.items()}


def panel_settings(panel: Panel) -> Settings:
    things: list[tuple[str, dict[str, Any]]] = [
        ("panel", {"title": panel.title, "legend": panel.legend_position}),
        ("x axis", _axis(panel.x)),
        ("y axis", _axis(panel.y)),
        *map(_mark, panel.marks),
        *((f"{e.series} legend entry".lstrip(), {"label": e.template or e.label}) for e in panel.entries),
    ]
    seen: Counter[str] = Counter()
    settings = {}
    for name, values in things:
        seen[name] += 1
        settings[f"{name} {seen[name]}" if seen[name] > 1 else name] = as_json(values)
    return settings


def _axis(axis: Axis) -> dict[str, Any]:
    return {
        "label": axis.label,
        "scale": axis.scale,
        "limits": axis.limits,
        "ticks": axis.ticks,
        "tick_labels": axis.tick_labels,
        "format": axis.format,
        "minor_ticks": axis.minor_ticks,
        "categories": axis.categories,
    }


def _style(style: Style) -> dict[str, Any]:
    return {
        "color": style.color,
        "marker": style.marker,
        "dash": style.dash,
        "hatch": style.hatch,
        "edge": style.edge,
        "hollow": style.hollow,
        "opacity": style.opacity,
        "line_width": style.line_width,
        "marker_size": style.marker_size,
        "layer": style.layer,
    }


def _mark(mark: Mark) -> tuple[str, dict[str, Any]]:
    noun, settings, parts = _MARKS.get(type(mark), ("new mark", lambda _: {}, lambda _: []))
    shape = [_fingerprint(part) for part in parts(mark) if part is not None]
    return f"{mark.series} {noun}".lstrip(), {**_style(mark.style), **settings(mark), SHAPE: shape}


def _fingerprint(part: Any) -> float:
    if not isinstance(part, np.ndarray):
        return zlib.crc32("\n".join(part).encode(errors="replace"))
    flat = np.nan_to_num(part.ravel())
    # Every term is positive, so that nothing cancels, yet a change of sign shows.
    return float(f"{np.sum(np.maximum(flat, -flat / 3) * np.linspace(1, 2, len(flat))):.10g}")
