"""Specs and baselines of every released format open whole. The numbered folders here are never edited."""

import copy
import json
from functools import cache
from pathlib import Path

import pytest

from figrepro.checks.baselines.diff import diff
from figrepro.checks.baselines.snapshot import Snapshot
from figrepro.runner.pipeline import Pipeline

HERE = Path(__file__).parent
SPECS = sorted(spec for spec in HERE.glob("[0-9]*/**/*.yaml") if "programs" not in spec.parts)
each_spec = pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.relative_to(HERE).as_posix())


@cache
def current(spec):
    return Snapshot.of(Pipeline.load(spec).scene)


def changes(spec, content):
    return diff(Snapshot.from_json(json.dumps(content).encode()), current(spec))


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


def with_another_value(content, path):
    parent = changed = copy.deepcopy(content)
    for key in path[:-1]:
        parent = parent[key]
    was = parent[path[-1]]
    parent[path[-1]] = [*was, {} if path[-1] == "labels" else 7] if isinstance(was, list) else "another"
    return changed


@each_spec
def test_each_setting_is_named_when_it_changes(spec):
    content = stored(spec)
    panel = next(iter(content["panels"]))
    paths = [
        *settings_in(content["figure"], ["figure"]),
        *settings_in(content["panels"][panel], ["panels", panel]),
    ]
    # One of each: the series of a figure have the same settings.
    for path in {(path[0], *path[-2:]) if path[0] == "figure" else path[3:]: path for path in paths}.values():
        thing, key = path[1 if path[0] == "figure" else 2], path[-1]
        (change,) = changes(spec, with_another_value(content, path))
        assert change.where.endswith(thing) and change.what.endswith("moved" if key == "shape" else key), path
