"""Whether the axes can show the numbers that lie on them."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from figrepro.base.columns import Flags, describe_rows
from figrepro.base.errors import Place, error, warn
from figrepro.compose.dataset import Dataset
from figrepro.scene import Numbers, Scale

_SPREAD_ENDS = ("low", "x_low")


class _Flagged(NamedTuple):
    block: Numbers
    name: str
    rows: Flags


def check_axis(
    key: str, shown: Iterable[tuple[Scale, Numbers]], names: Iterable[str], data: Dataset, place: Place
) -> None:
    """Refuse what a log axis cannot show, and warn of what it or the stated limits cut off."""
    unloggable: list[_Flagged] = []
    bottomless: list[_Flagged] = []
    outside: list[_Flagged] = []
    for scale, block in shown:
        low, high = scale.limits
        if low is not None and high is not None and low > high:
            low, high = high, low
        for name in filter(block.columns.__contains__, names):
            values = block.columns[name]
            if scale.log_base:
                (bottomless if name in _SPREAD_ENDS else unloggable).append(
                    _Flagged(block, name, values <= 0)
                )
            if low is not None:
                outside.append(_Flagged(block, name, values < low))
            if high is not None:
                outside.append(_Flagged(block, name, values > high))
    if found := _first_of(unloggable, data, place):
        hint = "Use `scale: linear`, or leave those rows out with `where`."
        raise error(f"a log {key} axis cannot show {found[1]}", found[0], hint)
    if found := _first_of(bottomless, data, place):
        hint = "It is drawn down to the edge. `minmax` or a linear axis would show all of it."
        warn(
            f"a spread reaches zero or below, which a log {key} axis cannot show: {found[1]}", found[0], hint
        )
    if found := _first_of(outside, data, place):
        warn(f"outside the limits of the {key} axis: {found[1]}", found[0], "Widen or remove `limits`.")


def _first_of(flagged: list[_Flagged], data: Dataset, otherwise: Place) -> tuple[Place, str] | None:
    found = [(block, name, np.flatnonzero(flags)) for block, name, flags in flagged if flags.any()]
    if not found:
        return None
    block, name, rows = found[0]
    example = f"{name} = {block.text(name, block.columns[name][rows[0]])}"
    traced = [(block.origins, rows) for block, _, rows in found if block.origins is not None]
    if not traced:
        return otherwise, example
    first, lines = describe_rows(traced)
    return data.clickable(first), f"{example} ({lines})"
