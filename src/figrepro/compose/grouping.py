"""Renaming, ordering and splitting by a column of names."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from figrepro.base.columns import Integers, Labels, Rows
from figrepro.base.errors import Place, Problems, suggest
from figrepro.scene import Axis
from figrepro.scene.text import matches
from figrepro.spec.channels import Group


class NestedName(str):
    """A category within a group. It reads `group / own`, which is how `values` and claims know it."""

    group: str
    own: str

    def __new__(cls, group: str, own: str) -> "NestedName":
        name = super().__new__(cls, f"{group} / {own}" if group else own)
        name.group, name.own = group, own
        return name

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.group, self.own


def group_of(name: str) -> str:
    return name.group if isinstance(name, NestedName) else ""


def own_name(name: str) -> str:
    return name.own if isinstance(name, NestedName) else name


def nested_names(groups: Labels, names: Labels) -> Labels:
    """Each pair of a group and a name that occurs, in the order of the groups."""
    pairs, codes = np.unique(
        groups.codes.astype(np.intp) * len(names.names) + names.codes, return_inverse=True
    )
    places = (divmod(pair, len(names.names)) for pair in pairs.tolist())
    nested = tuple(NestedName(groups.names[group], names.names[own]) for group, own in places)
    return Labels(codes.astype(np.min_scalar_type(len(pairs))), nested)


def names_on(axis: Axis) -> tuple[str, ...]:
    """An axis' categories as the data names them."""
    return tuple(map(NestedName, axis.groups, axis.categories)) if axis.groups else axis.categories


def are_numbers(names: Iterable[str]) -> bool:
    # A trailing zero marks a version, such as 1.10, whose order is not that of its value.
    return all(re.fullmatch(r"-?\d+(\.\d*[1-9]|\.0)?(e-?\d+)?", name) for name in names)


def in_numeric_order(labels: Labels) -> Labels:
    """Names that are all numbers, such as batch sizes, from least to greatest unless already in order."""
    if not are_numbers(labels.names):
        return labels
    steps = np.diff([float(name) for name in labels.names])
    return labels if (steps >= 0).all() or (steps < 0).all() else labels.sorted_by(float)


def regroup(
    labels: Labels, group: Group, place: Callable[..., Place], problems: Problems
) -> tuple[Labels, dict[str, str]]:
    """Apply `rename` and `order`. Also gives the name shown for each name by which a spec may refer to it."""
    for pattern in group.rename:
        if not any(matches(name, pattern) for name in labels.names):
            hint = suggest(pattern, labels.names, "names in the data")
            problems.add(f"`{pattern}` matches nothing to rename", place("rename", pattern), hint)

    def shown(name: str) -> str:
        renamed = (new for pattern, new in group.rename.items() if matches(name, pattern))
        return group.rename.get(name, next(renamed, name))

    renamed = [shown(name) for name in labels.names]
    aliases = dict(zip(labels.names, renamed, strict=True)) | {name: name for name in renamed}
    for index, name in enumerate(group.order):
        if name not in aliases:
            problems.add(
                f"`{name}` is not in the data", place("order", index), suggest(name, aliases, "names")
            )
    ordered = dict.fromkeys([*(aliases[name] for name in group.order if name in aliases), *renamed])
    if list(ordered) == renamed:
        return Labels(labels.codes, tuple(renamed)), aliases
    position = {name: index for index, name in enumerate(ordered)}
    recode = np.array([position[name] for name in renamed], dtype=labels.codes.dtype)
    return Labels(recode[labels.codes], tuple(ordered)), aliases


def split(codes: Integers) -> Iterator[tuple[int, Rows]]:
    """The rows of each code that occurs, in the order of the codes."""
    starts = np.concatenate([[0], np.flatnonzero(codes[1:] != codes[:-1]) + 1])
    if len(starts) <= 2**16 and len(np.unique(codes[starts])) == len(starts):
        # Each group is one run of rows, as in most logs, so nothing need be copied.
        ends = [*starts[1:], len(codes)]
        for run in np.argsort(codes[starts]):
            yield int(codes[starts[run]]), slice(starts[run], ends[run])
        return
    del starts
    order = np.argsort(codes, kind="stable")
    done = 0
    for code, count in enumerate(np.bincount(codes)):
        if count:
            yield code, order[done : done + count]
            done += count
