"""Telling apart the series of a legend that would look the same, in ways that the spec left open.

This is applied at layout and never stored, so it fails no baseline.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from figrepro.scene.colors import DASHES, MARKERS, PALETTE, ink_on
from figrepro.scene.figure import Scene
from figrepro.scene.marks import Style
from figrepro.scene.panels import Entry, Panel

_HATCHES = ("//////", "....", "\\\\\\\\\\\\", "xxxx", "-----", "|||||", "++++", "ooo")


def legends_of(scene: Scene) -> list[dict[str, list[Entry]]]:
    """For each group of panels that is read with one legend, the entries of each of its series."""
    legends: dict[str, dict[str, list[Entry]]] = defaultdict(dict)
    for panel in scene.panels:
        positions = (panel.legend_position, panel.subfigure.legend.position, scene.legend.position)
        if next((own for own in positions if own not in (None, "auto")), "auto") not in ("none", "ends"):
            for entry in panel.entries:
                own = legends[panel.subfigure.name].setdefault(entry.series, [])
                own += [entry] * all(entry.style != known.style for known in own)
    return list(legends.values())


def look_of(entries: Sequence[Entry]) -> tuple[object, ...]:
    """All that a reader can tell a series by."""
    return tuple((entry.style.color, entry.style.opacity, *pattern_of(entry)) for entry in entries)


def pattern_of(entry: Entry) -> tuple[object, ...]:
    """What is left of its look without colour."""
    style = entry.style
    shape = (style.hatch,) if entry.patch else (style.marker, style.dash, style.marker_size)
    return *shape, style.hollow, style.line_width, style.edge not in (None, style.color) and style.edge


def told_apart(scene: Scene) -> Scene:
    """With a hatch, dash or marker for each series that repeats an earlier one's look or palette colour."""
    changes: dict[str, dict[str, Any]] = {}
    for legend in legends_of(scene):
        looks: set[object] = set()
        colors: set[object] = set()
        for series, entries in legend.items():
            style = entries[0].style
            # Markers alone hardly tell two lines of one colour apart.
            is_repeat = (
                (style.color, style.dash) in colors
                and style.dash == "solid"
                and "color" not in style.stated
                and style.color in PALETTE
            )
            if series and (is_repeat or look_of(entries) in looks):
                for change in _variations(entries):
                    varied = [replace(entry, style=_varied(entry.style, change)) for entry in entries]
                    is_new = not is_repeat or (style.color, varied[0].style.dash) not in colors
                    if look_of(varied) not in looks and (is_new or "dash" not in change):
                        changes[series], entries = change, varied
                        break
            looks.add(look_of(entries))
            colors.add((style.color, entries[0].style.dash))
    return (
        replace(scene, panels=tuple(_changed(panel, changes) for panel in scene.panels)) if changes else scene
    )


def _variations(entries: Sequence[Entry]) -> Iterator[dict[str, Any]]:
    if any(entry.patch for entry in entries):
        yield from ({"hatch": hatch} for hatch in _HATCHES)
        return
    dashes = [dash for dash in DASHES if dash not in ("solid", "none")]
    yield from ({"dash": dash} for dash in dashes)
    for marker in (marker for marker in MARKERS if marker != "none"):
        yield from ({"marker": marker, "hollow": is_hollow} for is_hollow in (False, True))


def _varied(style: Style, change: dict[str, Any]) -> Style:
    """With as much of the change as is open, and as applies: a mark without a line gains none."""
    own = {
        key: value
        for key, value in change.items()
        if key not in style.stated and getattr(style, key) != "none"
    }
    is_too_dark = ink_on(style.color) != "#000000" and style.opacity == 1
    if "hatch" in own and is_too_dark and "edge" not in style.stated:
        own["edge"] = "#ffffff"  # The hatch is drawn in it.
    return replace(style, **own)


def _changed(panel: Panel, changes: dict[str, dict[str, Any]]) -> Panel:
    def restyled(things: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(
            replace(thing, style=_varied(thing.style, changes[thing.series]))
            if thing.series in changes
            else thing
            for thing in things
        )

    layers = (
        replace(layer, marks=restyled(layer.marks), entries=restyled(layer.entries)) for layer in panel.layers
    )
    return replace(panel, layers=tuple(layers))
