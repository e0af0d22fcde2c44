"""How a Scene looks, as named settings that can be stored and compared."""

import zlib
from collections import Counter
from dataclasses import asdict, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from figrepro.scene import Panel, Scene
from figrepro.scene.marks import Mark
from figrepro.scene.text import Markup, escaped, from_spec

# Thing, then setting, then value: `{"x axis": {"label": "Steps"}}`.
Settings: TypeAlias = dict[str, dict[str, Any]]
SHAPE = (
    "shape"  # A fingerprint of where a mark lies, for changes that move it but no number, such as stacking.
)


def figure_settings(scene: Scene) -> Settings:
    page = scene.page
    settings = {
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
        "legend": asdict(scene.legend),
        "panels": asdict(scene.arrangement),
        "look": asdict(scene.look),
    }
    if scene.color_bar:
        settings["colour bar"] = {"colors": scene.color_bar.colors, **asdict(scene.color_bar.axis)}
    return {thing: _as_json(values) for thing, values in settings.items()}


def panel_settings(panel: Panel) -> Settings:
    things: list[tuple[str, dict[str, Any]]] = [
        ("panel", {"title": panel.title, "legend": panel.legend_position}),
        ("x axis", asdict(panel.x)),
        ("y axis", asdict(panel.y)),
        *(
            (f"{mark.series} {type(mark).__name__.lower()}".lstrip(), _mark_settings(mark))
            for mark in panel.marks
        ),
        *((f"{e.series} legend entry".lstrip(), {"label": e.template or e.label}) for e in panel.entries),
    ]
    seen: Counter[str] = Counter()
    settings = {}
    for name, values in things:
        seen[name] += 1
        settings[f"{name} {seen[name]}" if seen[name] > 1 else name] = values
    return {thing: _as_json(values) for thing, values in settings.items()}


def _mark_settings(mark: Mark) -> dict[str, Any]:
    shape: list[float] = []

    def plain(value: Any) -> Any:
        if is_dataclass(value):
            parts = {field.name: getattr(value, field.name) for field in fields(value)}
            return {name: plain(part) for name, part in parts.items() if not is_positions(name, part)}
        return [plain(item) for item in value] if isinstance(value, tuple) else value

    def is_positions(name: str, value: Any) -> bool:
        if name == "texts":
            shape.append(zlib.crc32("\n".join(value).encode(errors="replace")))
        elif isinstance(value, np.ndarray):
            flat = np.nan_to_num(value.ravel())
            # Every term is positive, so that nothing cancels, yet a change of sign shows.
            shape.append(float(f"{np.sum(np.maximum(flat, -flat / 3) * np.linspace(1, 2, len(flat))):.10g}"))
        return name == "texts" or isinstance(value, np.ndarray)

    settings = plain(mark)
    del settings["series"]
    return {**settings.pop("style"), **settings, SHAPE: shape}


def _as_json(value: Any) -> Any:
    """The form that a value has after being stored, so that a fresh Scene compares with a stored one."""
    if isinstance(value, dict):
        return {str(key): _as_json(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(item) for item in value]
    if isinstance(value, str) and not isinstance(value, Markup) and isinstance(from_spec(value), Markup):
        return escaped(value)  # Or it would be stored like the math that it is not.
    return value.item() if isinstance(value, np.generic) else value
