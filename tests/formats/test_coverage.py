"""Nothing that a Scene holds escapes its baseline by oversight."""

import dataclasses
import inspect
import pkgutil
from importlib import import_module
from pathlib import Path

import pytest

import figrepro.scene
from figrepro.checks.baselines import format2
from figrepro.checks.baselines.diff import diff
from figrepro.checks.baselines.encoding import from_json, to_json
from figrepro.checks.baselines.keys import Key
from figrepro.checks.baselines.snapshot import Snapshot
from figrepro.checks.baselines.storage import read_snapshot
from figrepro.runner.pipeline import Pipeline
from figrepro.scene import Axis, Cell, ColorScale, Inset, Layer, Look, Subfigure, marks, scale_for
from figrepro.scene.marks import Rule, Style
from figrepro.scene.text import emphasised

replace = dataclasses.replace
KEYS = {
    "Scene": format2.FIGURE,
    "Page": format2.PAGE,
    "Legend": format2.LEGEND,
    "Arrangement": format2.ARRANGEMENT,
    "Look": format2.LOOK,
    "Panel": format2.PANEL,
    "Cell": format2.CELL,
    "Inset": format2.INSET,
    "Subfigure": format2.SUBFIGURE,
    "Layer": format2.LAYER,
    "Axis": format2.AXIS,
    "ColorScale": format2.COLOR_BAR,
    "Entry": format2.ENTRY,
    "Style": format2.STYLE,
    "BarLabels": format2.BAR_LABELS,
}
# Stored as things or blocks of their own, or in their names.
STORED_APART = {
    "Scene": "page legend arrangement look observed",
    "Panel": "name scales layers place look subfigure observed",
    "Layer": "name marks numbers entries",
    "Entry": "series template",
    "Mark": "series style",
    "Annotation": "template text",
    "BarLabels": "values",
    "Numbers": "series columns at derived provenance part times",
}
NOT_STORED = {
    "Scene.series": "the order that shows is the legend's, which is stored",
    "Panel.aliases": "they only help claims to find the panel",
    "Page.height_gives_way": "it is set only by `--venue`, which no baseline has",
    "Entry.style": "it repeats the style of the series' marks",
    "Entry.patch": "it follows from the series' marks",
    "Style.stated": "stating a default changes nothing",
    "Style.role": "it only lets layout choose better defaults",
    "Band.smoothed": "it follows from the band and the smoothed line, which are stored",
    "BarLabels.decimals": "2.50 is the same number as 2.5",
    "Notes.bold": "the points that stand out are marks of their own",
    "Cells.decimals": "2.50 is the same number as 2.5",
    "Annotation.is_filled": "it is true of every finished Scene whose text has a field",
    "Numbers.origins": "moving a row to another line changes nothing",
}
# Modules whose classes are no part of a Scene, or, for venues, bear only on the Page and on lint.
OUTSIDE = ("measured", "values", "venues", "text", "table_blocks")


def own_fields():
    for module in pkgutil.walk_packages(figrepro.scene.__path__, "figrepro.scene."):
        for _, cls in inspect.getmembers(import_module(module.name), inspect.isclass):
            is_record = dataclasses.is_dataclass(cls) or hasattr(cls, "_fields")
            if is_record and cls.__module__ == module.name and not module.name.endswith(OUTSIDE):
                yield from ((cls, name) for name in inspect.get_annotations(cls) if not name.startswith("_"))


def test_every_field_of_the_scene_is_stored_or_listed_as_not():
    """If this fails, add a `Key` or a row of `MARKS` to checks/baselines/format2.py."""
    forgotten = []
    for cls, name in own_fields():
        mark = format2.MARKS.get(cls, format2.MarkFormat("", []))
        stored = {key.field for key in (*KEYS.get(cls.__name__, ()), *mark.keys)} | set(mark.shape)
        stored |= set(STORED_APART.get(cls.__name__, "").split())
        if name not in stored and f"{cls.__name__}.{name}" not in NOT_STORED:
            forgotten.append(f"{cls.__name__}.{name}")
    assert not forgotten, forgotten
    assert set(format2.MARKS) == {
        cls for cls, _ in own_fields() if marks.Mark in cls.__mro__[1:] and cls.__name__ != "Annotation"
    }


SPEC = Path(__file__).parent / "1/trend.yaml"
DAY = 86_400.0
FEATURES = {
    "place: added": lambda panel: replace(panel, place=Cell(0, 0)),
    "inset: added": lambda panel: replace(panel, place=Inset("other")),
    "look: added": lambda panel: replace(panel, look=Look(frame="box")),
    "subfigure: added": lambda panel: replace(panel, subfigure=Subfigure("a")),
    'panel: aspect "auto" → "equal"': lambda panel: replace(panel, aspect="equal"),
    "right axis: added": lambda panel: with_scale(panel, "right", scale_for(Axis())),
    "colour bar: added": lambda panel: with_scale(panel, "color", ColorScale()),
    'x axis: label "x" → "⟦bold: x⟧"': lambda panel: with_scale(
        panel, "x", replace(panel.x, label=emphasised("x", bold=True))
    ),
    'x axis: limits [auto, auto] → ["1970-01-02", auto]': lambda panel: with_scale(
        panel, "x", scale_for(Axis("x", "time", (DAY, None)))
    ),
    "more: layer added, with 8 rows (data.csv:2)": lambda panel: with_layer(
        panel, replace(panel.layers[0], name="more")
    ),
    "more / rule: added": lambda panel: with_layer(panel, Layer((Rule("", Style(), "x", 1),), name="more")),
    "x axis: added": lambda panel: replace(panel, observed={"x axis": {"anything": 1}}),
}


def with_scale(panel, name, scale):
    return replace(panel, scales={**panel.scales, name: scale})


def with_layer(panel, layer):
    return replace(panel, layers=(*panel.layers, layer))


@pytest.fixture(scope="module")
def scene():
    return Pipeline.load(SPEC).scene


@pytest.mark.parametrize("change", FEATURES)
def test_a_new_feature_fails_a_format_1_baseline_by_name_and_is_stored_in_format_2(scene, change):
    new = Snapshot.of(replace(scene, panels=(FEATURES[change](scene.panels[0]),)))
    assert change in map(str, diff(read_snapshot(SPEC.with_suffix(".json")), new))
    assert diff(from_json(to_json(replace(new, stamp={"any": "stamp"})).encode()), new) == []


def test_a_later_setting_at_its_default_needs_no_new_format(scene, monkeypatch):
    stored = to_json(replace(Snapshot.of(scene), stamp={"any": "stamp"}))
    monkeypatch.setitem(format2.FIGURE_THINGS, "look", (*format2.LOOK, Key("later", "frame", "open")))
    assert to_json(replace(Snapshot.of(scene), stamp={"any": "stamp"})) == stored
    assert diff(from_json(stored.encode()), Snapshot.of(scene)) == []
    boxed = Snapshot.of(replace(scene, look=Look(frame="box")))
    assert 'look: later "open" → "box"' in map(str, diff(from_json(stored.encode()), boxed))
