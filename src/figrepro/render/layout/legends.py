"""A legend's columns and size, worked out as matplotlib will pack it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figrepro.render.geometry import Box
from figrepro.render.text.typeset import measure, wrap
from figrepro.render.theme import Theme
from figrepro.scene import Entry, Legend

CORNERS = (
    "upper right",
    "upper left",
    "lower right",
    "lower left",
    "upper center",
    "lower center",
    "center right",
    "center left",
)


@dataclass(frozen=True)
class LegendPlan:
    title: str
    entries: tuple[Entry, ...]
    columns: int
    spacing: dict[str, float]  # matplotlib's arguments, in font sizes.
    width: float
    height: float
    centre: tuple[float, float] = (0, 0)
    frame: bool = False

    @property
    def box(self) -> Box:
        return Box.around(*self.centre, self.width, self.height)

    def at(self, x: float, y: float) -> "LegendPlan":
        return replace(self, centre=(x, y))

    def in_corner(self, corner: str, width: float, height: float, inset: float) -> "LegendPlan":
        up, across = corner.split()
        x = {"left": inset + self.width / 2, "center": width / 2, "right": width - inset - self.width / 2}
        y = {
            "lower": inset + self.height / 2,
            "center": height / 2,
            "upper": height - inset - self.height / 2,
        }
        return self.at(x[across], y[up])


def fit_legend(
    entries: Sequence[Entry],
    width: float,
    most_columns: int | None,
    theme: Theme,
    settings: Legend,
    *,
    tight: bool,
) -> LegendPlan:
    """The legend with the fewest rows that is no wider than `width`. Labels wrap as a last resort."""
    spacing = _spacing(entries, theme, settings.frame, tight)
    inner = max(width - 2 * theme.small * spacing["borderpad"], 3 * theme.small)
    title = wrap(settings.title, inner, theme.small, theme.typeface)
    most = min(most_columns or len(entries), len(entries), max(1, int(width / (3 * theme.small))))
    rows_tried = set()
    for columns in range(most, 0, -1):
        rows = math.ceil(len(entries) / columns)
        if rows not in rows_tried:
            rows_tried.add(rows)
            plan = _packed(title, entries, math.ceil(len(entries) / rows), spacing, theme)
            if plan.width <= width:
                return replace(plan, frame=settings.frame)
    room = max(inner - theme.small * (spacing["handlelength"] + spacing["handletextpad"]), 3 * theme.small)
    wrapped = [
        replace(entry, label=wrap(entry.label, room, theme.small, theme.typeface)) for entry in entries
    ]
    return replace(_packed(title, wrapped, 1, spacing, theme), frame=settings.frame)


def _spacing(entries: Sequence[Entry], theme: Theme, frame: bool, tight: bool) -> dict[str, float]:
    markers = [
        theme.marker_size(entry.style) / theme.small for entry in entries if entry.style.marker != "none"
    ]
    largest = max(markers, default=0)
    has_strokes = any(entry.patch or entry.style.dash != "none" for entry in entries)
    return {
        "handlelength": max((1.7 if tight else 2) if has_strokes else 0.8, largest),
        "handletextpad": 0.5 if tight else 0.8,
        "labelspacing": max(0.35 if tight else 0.45, (largest - 0.2) / 2),
        "columnspacing": 1.2 if tight else 2,
        "borderpad": max(0.4 if frame else 0.1, (largest - 0.7) / 2),
    }


def _packed(
    title: str, entries: Sequence[Entry], columns: int, spacing: dict[str, float], theme: Theme
) -> LegendPlan:
    em = theme.small
    sizes = np.array([measure(entry.label, em, theme.typeface) for entry in entries])
    stacks = np.array_split(sizes, columns)
    width = sum(
        stack[:, 0].max() + em * (spacing["handlelength"] + spacing["handletextpad"]) for stack in stacks
    )
    height = max(stack[:, 1].sum() + em * spacing["labelspacing"] * (len(stack) - 1) for stack in stacks)
    border = 2 * em * spacing["borderpad"]
    width += em * spacing["columnspacing"] * (columns - 1)
    if title:
        size = measure(title, em, theme.typeface)
        width, height = max(width, size.width), height + size.height + em * spacing["labelspacing"]
    return LegendPlan(title, tuple(entries), columns, spacing, float(width + border), float(height + border))
