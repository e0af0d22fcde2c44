"""What changed between two snapshots: first the data, then how it is shown."""

import json
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from figrepro.base.errors import listing
from figrepro.checks.baselines.changes import Change, path
from figrepro.checks.baselines.diff_rows import diff_block
from figrepro.checks.baselines.digest import Digest
from figrepro.checks.baselines.presentation import SHAPE, Settings
from figrepro.checks.baselines.snapshot import BlockKey, Snapshot
from figrepro.scene import Numbers

_ORDERED_NAMES = ("panels", "series", "categories")


def diff(old: Snapshot, new: Snapshot) -> list[Change]:
    data = sorted(_data(old, new), key=lambda change: change.aspect == "derived")
    has_moved = any(change.what != "provenance" for change in data)
    return [*data, *_presentation(old, new, has_moved)]


def _data(old: Snapshot, new: Snapshot) -> Iterator[Change]:
    gone = [key for key in old.blocks if key not in new.blocks]
    come = [key for key in new.blocks if key not in old.blocks]
    told = set()
    for key in gone[:200]:
        for other in (other for other in come if other.part == key.part and _differ_in_one_name(key, other)):
            if not next(diff_block(old.blocks[key], new.blocks[other], "", ""), None):
                is_panel = key.series == other.series
                where, noun, names = (
                    ("", "panel", (key.panel, other.panel))
                    if is_panel
                    else (key.panel, "series", (key.series, other.series))
                )
                change = Change("data", where, noun, f'"{names[0]}"', f'"{names[1]}"')
                yield from () if change in told else [change]
                told.add(change)
                gone.remove(key)
                come.remove(other)
                break
    yield from _only_in(old, new, gone, "removed")
    yield from _only_in(new, old, come, "added")
    named_by_row = _panels_with_unique_rows(new)
    for key, block in new.blocks.items():
        if key in old.blocks:
            where = path(key.panel, key.series)
            is_enough = key.panel in named_by_row and isinstance(block, Numbers) and block.at is not None
            yield from diff_block(old.blocks[key], block, where, key.panel if is_enough else where)


def _differ_in_one_name(first: BlockKey, second: BlockKey) -> bool:
    return (first.panel == second.panel) != (first.series == second.series)


def _only_in(snapshot: Snapshot, other: Snapshot, keys: list[BlockKey], verb: str) -> Iterator[Change]:
    series_there = {key[:2] for key in other.blocks}
    groups: dict[tuple[str, str], list[Numbers | Digest]] = defaultdict(list)
    for key in keys:
        if key.panel not in other.panels:
            groups[key.panel, "panel"].append(snapshot.blocks[key])
        else:
            noun = (key.part or "points") if key[:2] in series_there else "series"
            groups[path(key.panel, key.series), noun].append(snapshot.blocks[key])
    for (where, noun), blocks in groups.items():
        count = sum(block.rows if isinstance(block, Digest) else len(block) for block in blocks)
        first = blocks[0]
        source = None
        if verb == "added" and isinstance(first, Numbers) and first.origins is not None and len(first):
            source = first.origins[0]
        yield Change("data", where, f"{noun} {verb}, with {count:,} row{'s' * (count != 1)}", source=source)


def _panels_with_unique_rows(snapshot: Snapshot) -> set[str]:
    """The panels in which a row's name is enough to find it, without its series."""
    names: dict[str, list[str]] = defaultdict(list)
    for key, block in snapshot.blocks.items():
        is_short = isinstance(block, Numbers) and block.at is not None and len(block) <= 2000
        names[key.panel] += block.at.tolist() if is_short else [""]  # type: ignore[union-attr]
    return {panel for panel, found in names.items() if "" not in found and len(set(found)) == len(found)}


def _presentation(old: Snapshot, new: Snapshot, has_moved: bool) -> Iterator[Change]:
    yield from _settings(old.figure, new.figure, has_moved)
    # A style changed in every panel is one change, not one for each.
    panels: dict[Change, list[str]] = defaultdict(list)
    for name, settings in new.panels.items():
        for change in _settings(old.panels[name], settings, has_moved) if name in old.panels else ():
            panels[change].append(name)
    for change, names in panels.items():
        where = "" if len(names) == len(new.panels) else listing(names, 4)
        yield change._replace(where=path(where, change.where))


def _settings(old: Settings, new: Settings, has_moved: bool) -> Iterator[Change]:
    """When the data `has_moved`, marks come, go and shift with it, which is no change of presentation."""
    for thing in dict.fromkeys([*old, *new]):
        if thing not in old or thing not in new:
            if not has_moved or thing.startswith("rule"):
                yield Change("presentation", thing, "added" if thing in new else "removed")
            continue
        differing = list(_differences(old[thing], new[thing]))
        for name, was, now in differing:
            if name == SHAPE:
                if not has_moved and len(differing) == 1 and not _are_close(was, now):
                    yield Change("presentation", thing, "moved")
            elif name not in _ORDERED_NAMES or not has_moved or _is_reordered(was, now):
                yield Change("presentation", thing, name, _shown(was), _shown(now))


def _differences(was: Any, now: Any, name: str = "") -> Iterator[tuple[str, Any, Any]]:
    """The innermost settings that differ, such as the format of a bar's labels."""
    if isinstance(was, dict) and isinstance(now, dict):
        # A setting that only one side knows comes from another release, and is no change.
        for key in filter(was.__contains__, now):
            yield from _differences(was[key], now[key], f"{name} {key}".lstrip())
    elif _are_records(was) and _are_records(now):
        for before, after in zip(was, now, strict=False):
            yield from _differences(before, after, name)
        if len(was) != len(now):
            yield f"sets of {name}", len(was), len(now)
    elif was != now:
        yield name, was, now


def _are_records(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _are_close(was: Any, now: list[float]) -> bool:
    if not isinstance(was, list) or len(was) != len(now):
        return False
    return all(
        isinstance(a, int | float) and math.isclose(a, b, rel_tol=1e-8) for a, b in zip(was, now, strict=True)
    )


def _is_reordered(was: Any, now: list[str]) -> bool:
    return not isinstance(was, list) or [name for name in was if name in now] != [
        name for name in now if name in was
    ]


def _shown(value: Any) -> str:
    if isinstance(value, list):
        return f"[{listing(map(_shown, value))}]"
    if isinstance(value, float):
        return f"{value:.12g}"
    return "auto" if value is None else json.dumps(value, ensure_ascii=False)
