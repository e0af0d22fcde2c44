"""Specs and baselines of every released format open whole. The numbered folders here are never edited."""

import copy
import json
from functools import cache
from pathlib import Path

import pytest

from figrepro.base.errors import FigreproError
from figrepro.checks.baselines.diff import diff
from figrepro.checks.baselines.encoding import from_json, to_json
from figrepro.runner.pipeline import Pipeline

HERE = Path(__file__).parent
SPECS = sorted(spec for spec in HERE.glob("[0-9]*/**/*.yaml") if "programs" not in spec.parts)
each_spec = pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.relative_to(HERE).as_posix())


@cache
def current(spec):
    return Pipeline.load(spec).snapshot


def changes(spec, content):
    return diff(from_json(json.dumps(content).encode()), current(spec))


def stored(spec):
    return json.loads(spec.with_suffix(".json").read_bytes())


@each_spec
def test_a_stored_baseline_passes_with_no_new_accept(spec):
    assert changes(spec, stored(spec)) == []


def settings_in(value, path):
    """The path of each innermost setting."""
    if isinstance(value, dict) or (isinstance(value, list) and value and isinstance(value[0], dict)):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from settings_in(item, (*path, key))
    else:
        yield path


def each_setting(content):
    """For each sort of setting: its thing, its key, a copy of the baseline, and where that holds it."""
    paths = [*settings_in(content["figure"], ["figure"]), *settings_in(content["panels"], ["panels"])]
    things = {path: path[1 if path[0] == "figure" else 2] for path in paths}
    sorts = {(things[path].rstrip(" 0123456789").split(" ")[-1], path[-1]): path for path in paths}
    for path in sorts.values():
        parent = changed = copy.deepcopy(content)
        for key in path[:-1]:
            parent = parent[key]
        yield things[path], path[-1], changed, parent


@each_spec
def test_each_setting_is_named_when_it_changes(spec):
    for thing, key, changed, parent in each_setting(stored(spec)):
        if key == "sizes":
            del parent[key]
        elif key == "labels":
            parent[key] = [{"format": "", "inside": False, "color": None, "moved": "{}"}]
        else:
            parent[key] = [*parent[key], 7] if isinstance(parent[key], list) else "another"
        (change,) = changes(spec, changed)
        assert thing.rstrip(" 0123456789") in change.where, key
        assert change.what.endswith({"shape": "moved", "sizes": "sized"}.get(key, key))


@each_spec
def test_a_renamed_key_is_corrupt(spec):
    def renamed(changed, parent, key):
        parent[f"{key}x"] = parent.pop(key)
        with pytest.raises(FigreproError, match="corrupt"):
            changes(spec, changed)

    for _, key, changed, parent in each_setting(stored(spec)):
        renamed(changed, parent, key)
    for find in (
        lambda content: content,
        lambda content: content["figure"],
        lambda content: next(iter(content["panels"].values())),
        lambda content: content["numbers"][0],
    ):
        for key in find(stored(spec)):
            renamed(changed := stored(spec), find(changed), key)


@each_spec
def test_a_baseline_is_the_same_once_written_anew(spec):
    old = from_json(spec.with_suffix(".json").read_bytes())
    new = from_json(to_json(old).encode())
    assert (new.format, new.figure, new.panels, list(new.blocks)) == (
        2,
        old.figure,
        old.panels,
        list(old.blocks),
    )
