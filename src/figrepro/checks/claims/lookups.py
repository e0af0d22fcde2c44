"""Finding a Scene's numbers by panel, series and position, and calculating with them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import reduce
from typing import Any

import numpy as np

from figrepro.base.columns import Flags, Floats
from figrepro.base.errors import FigreproError, error, suggest
from figrepro.scene import Numbers, Scene
from figrepro.scene.text import exact, matches

_MOST_WORK = 3 * 10**8  # Numbers handled for one spec: a few seconds' worth.
_MOST_AT_ONCE = 5 * 10**7
_STEP_COST = 2000  # What looking at one block or name costs, in the same unit.
Key = str | float


@dataclass(frozen=True, eq=False)
class Quantity:
    """One number or many. Those from a lookup remember where each was, so that only like meets like."""

    values: Floats
    places: tuple[Floats, ...] = ()  # Codes for the panel, series and position.

    @classmethod
    def of(cls, value: float) -> "Quantity":
        return cls(np.array([value], dtype=float))

    def single(self, need: str) -> float:
        if len(self.values) != 1:
            hint = "Name the panel, series and `at`, or use `max`, `min` or `mean`."
            raise error(f"{need} must be one number, but is {len(self.values):,}", hint=hint)
        return float(self.values[0])


def paired(first: Quantity, second: Quantity) -> tuple[Floats, ...]:
    """The places of the result of combining two quantities number by number."""
    if 1 in (len(first.values), len(second.values)):
        return first.places if len(first.values) > 1 else second.places
    hint = "Narrow both sides to the same panels and positions, or use `max`, `min` or `mean`."
    if len(first.values) != len(second.values):
        raise error(f"cannot pair {len(first.values):,} numbers with {len(second.values):,}", hint=hint)
    # One series may be set against another; but whatever varies on both sides must vary alike.
    for ours, theirs in zip(first.places, second.places, strict=False):
        if np.ptp(ours) and np.ptp(theirs) and not np.array_equal(ours, theirs):
            raise error("the two sides hold different panels, series or positions", hint=hint)
    return first.places or second.places


class Lookups:
    def __init__(self, scene: Scene) -> None:
        self._blocks = list(scene.numbers())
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
        for panel, block in self._blocks:
            if name not in block.columns:
                continue
            values = block.columns[name]
            self.charge(len(values) + _STEP_COST)
            keep = ~np.isnan(values)
            for role, key in conditions:
                hits = reduce(np.logical_or, self._hits(role, key, panel, block))
                if np.any(hits):
                    met.add((role, key))
                keep &= np.logical_not(hits) if role == "without" else hits
            if count := int(keep.sum()):
                at = block.columns["x"] if block.at is None else self._coded(block.at.names)[block.at.codes]
                places: list[Any] = [
                    np.full(count, code, dtype=np.float32) for code in self._coded((panel, block.series))
                ]
                parts.append((values[keep], *places, at[keep]))
        for condition in conditions:
            if condition not in met:
                raise self._unknown(name, condition[1])
        if not parts:
            raise error(
                f"no `{name}` matches all of those names together", hint="`figrepro values` lists them."
            )
        values, *codes = (np.concatenate(column) for column in zip(*parts, strict=True))
        return Quantity(values, tuple(codes))

    def _hits(self, role: str, key: Key, panel: str, block: Numbers) -> Iterator[Flags | bool]:
        text = key if isinstance(key, str) else exact(key)
        is_any = role in ("", "without")
        self.charge(_STEP_COST)
        if is_any or role == "panel":
            yield matches(panel, text)
        if is_any or role == "series":
            yield matches(block.series, text)
        if (is_any or role == "at") and block.at is not None:
            self.charge(len(block.at.names) * 100)
            yield np.array([matches(name, text) for name in block.at.names])[block.at.codes]
        elif is_any or role == "at":
            self.charge(len(block))
            yield block.columns["x"] == _as_number(key)

    def _coded(self, names: tuple[str, ...]) -> Floats:
        return np.array([self._codes.setdefault(name, len(self._codes)) for name in names], dtype=float)

    def _unknown(self, name: str, key: Key) -> FigreproError:
        known = [
            text
            for panel, block in self._blocks
            if name in block.columns
            for text in (panel, block.series, *(block.at.names[:200] if block.at is not None else ()))
        ]
        text = key if isinstance(key, str) else exact(key)
        return error(f"no `{name}` belongs to `{text}`", hint=suggest(text, filter(None, known), "names"))


def _as_number(key: Key) -> float:
    try:
        return float(key)
    except ValueError:
        return float("nan")
