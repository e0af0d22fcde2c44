"""Finding a Scene's numbers by panel, series and position, and calculating with them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from figrepro.base.columns import Flags, Floats
from figrepro.base.errors import FigreproError, error, suggest
from figrepro.scene import Numbers, Panel, Scene
from figrepro.scene.marks import Line
from figrepro.scene.text import exact, matches

_MOST_WORK = 3 * 10**8  # Numbers handled for one spec: a few seconds' worth.
_MOST_AT_ONCE = 5 * 10**7
_STEP_COST = 2000  # What looking at one block or name costs, in the same unit.
_MOST_SUGGESTED = 200
Key = str | float


@dataclass(frozen=True, eq=False)
class Quantity:
    """One number or many. Those from a lookup remember where each was, so that only like meets like."""

    values: Floats
    places: tuple[Floats, ...] = ()  # Codes for the panel, series and position.
    # The panels, series or positions that it happens to cover, where the lookup did not name just one.
    covers: Mapping[str, frozenset[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, value: float) -> "Quantity":
        return cls(np.array([value], dtype=float))

    def single(self, need: str) -> float:
        if len(self.values) != 1:
            hint = "Name the panel, series and `at`, or use `max`, `min` or `mean`."
            raise error(f"{need} must be one number, but is {len(self.values):,}", hint=hint)
        return float(self.values[0])


def paired(first: Quantity, second: Quantity) -> Quantity:
    """The one of two quantities whose places a result has, when they are combined number by number."""
    for role in sorted(first.covers.keys() & second.covers.keys()):
        left, right = first.covers[role], second.covers[role]
        # One series may be set against another, but not against several in place of their partners.
        if left != right and (role != "series" or len(left) != len(right)):
            raise error(
                f"the two sides hold different panels, series or positions: one lacks `{min(left ^ right)}`",
                hint="Leave it out with `without=`, name the one point, or use `max`, `min` or `mean`.",
            )
    if 1 in (len(first.values), len(second.values)):
        return max(first, second, key=lambda side: (len(side.values), len(side.covers)))
    hint = "Narrow both sides to the same panels and positions, or use `max`, `min` or `mean`."
    if len(first.values) != len(second.values):
        raise error(f"cannot pair {len(first.values):,} numbers with {len(second.values):,}", hint=hint)
    # One series may be set against another; but whatever varies on both sides must vary alike.
    for ours, theirs in zip(first.places, second.places, strict=False):
        if np.ptp(ours) and np.ptp(theirs) and not np.array_equal(ours, theirs):
            raise error("the two sides hold different panels, series or positions", hint=hint)
    return first if first.places else second


class _Coverage:
    """The panels, series and positions that a lookup has found, and which of the three it named."""

    def __init__(self) -> None:
        self._found: dict[str, set[str]] = {"panel": set(), "series": set(), "at": set()}
        self._named: set[str] = set()

    def add(self, panel: Panel, block: Numbers, rows: Flags, named: set[str]) -> None:
        self._named |= named
        self._found["panel"].add(panel.name)
        self._found["series"].add(block.series)
        # Series share the categories of an axis and the steps of a curve, but not the points of a scatter.
        if block.at is not None and (panel.x.categories or panel.y.categories):
            self._found["at"].update(block.at.names[code] for code in np.unique(block.at.codes[rows]))
        elif block.at is None and any(isinstance(m, Line) and m.series == block.series for m in panel.marks):
            self._found["at"].update(block.at_text(int(row)) for row in np.flatnonzero(rows)[[0, -1]])
        self._found["at"].discard("")

    def unnamed(self) -> dict[str, frozenset[str]]:
        settled = {role for role in self._named if len(self._found[role]) == 1}
        if "at" not in settled:  # Only at one position does each series have one number.
            settled.add("series")
        return {
            role: frozenset(found) for role, found in self._found.items() if found and role not in settled
        }


class Lookups:
    def __init__(self, scene: Scene) -> None:
        self._blocks = [(panel, block) for panel in scene.panels for block in panel.numbers]
        self._codes: dict[str, int] = {}
        self._work = 0

    def names(self) -> set[str]:
        return {name for _, block in self._blocks for name in block.columns}

    def charge(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK or work > _MOST_AT_ONCE:
            raise error("the expressions need too much work", hint="Name a number once and reuse it.")

    def function(self, name: str) -> Callable[..., Quantity]:
        def look_up(*anywhere: Key, **fixed: Key | list[Key]) -> Quantity:
            for keyword in fixed:
                if keyword not in (keywords := ("panel", "series", "at", "without")):
                    raise error(f"`{name}` takes no `{keyword}`", hint=suggest(keyword, keywords, "keywords"))
            without = fixed.pop("without", [])
            left_out = [("without", key) for key in (without if isinstance(without, list) else [without])]
            conditions: list[Any] = [*(("", key) for key in anywhere), *fixed.items(), *left_out]
            return self._find(name, conditions)

        return look_up

    def _find(self, name: str, conditions: list[tuple[str, Key]]) -> Quantity:
        parts = []
        met = set()
        coverage = _Coverage()
        for panel, block in self._blocks:
            if name not in block.columns:
                continue
            values = block.columns[name]
            self.charge(len(values) + _STEP_COST)
            keep = ~np.isnan(values)
            named = set()
            for role, key in conditions:
                by_role = dict(self._hits(role, key, panel.name, block))
                if hit_roles := {each for each, hits in by_role.items() if np.any(hits)}:
                    met.add((role, key))
                hits = reduce(np.logical_or, by_role.values())
                keep &= np.logical_not(hits) if role == "without" else hits
                named |= set() if role == "without" else hit_roles
            if count := int(keep.sum()):
                at = block.columns["x"] if block.at is None else self._coded(block.at.names)[block.at.codes]
                places: list[Any] = [
                    np.full(count, code, dtype=np.float32) for code in self._coded((panel.name, block.series))
                ]
                parts.append((values[keep], *places, at[keep]))
                coverage.add(panel, block, keep, named)
        for condition in conditions:
            if condition not in met:
                raise self._unknown(name, condition[1])
        if not parts:
            raise error(
                f"no `{name}` matches all of those names together", hint="`figrepro values` lists them."
            )
        values, *codes = (np.concatenate(column) for column in zip(*parts, strict=True))
        return Quantity(values, tuple(codes), coverage.unnamed())

    def _hits(self, role: str, key: Key, panel: str, block: Numbers) -> Iterator[tuple[str, Flags | bool]]:
        text = key if isinstance(key, str) else exact(key)
        is_any = role in ("", "without")
        self.charge(_STEP_COST)
        if is_any or role == "panel":
            yield "panel", matches(panel, text)
        if is_any or role == "series":
            yield "series", matches(block.series, text)
        if (is_any or role == "at") and block.at is not None:
            self.charge(len(block.at.names) * 100)
            yield "at", np.array([matches(name, text) for name in block.at.names])[block.at.codes]
        elif is_any or role == "at":
            self.charge(len(block))
            yield "at", block.columns["x"] == _as_number(key)

    def _coded(self, names: tuple[str, ...]) -> Floats:
        return np.array([self._codes.setdefault(name, len(self._codes)) for name in names], dtype=float)

    def _unknown(self, name: str, key: Key) -> FigreproError:
        known = [
            text
            for panel, block in self._blocks
            if name in block.columns
            for text in (
                panel.name,
                block.series,
                *(block.at.names[:_MOST_SUGGESTED] if block.at is not None else ()),
            )
        ]
        text = key if isinstance(key, str) else exact(key)
        return error(f"no `{name}` belongs to `{text}`", hint=suggest(text, filter(None, known), "names"))


def _as_number(key: Key) -> float:
    try:
        return float(key)
    except ValueError:
        return float("nan")
