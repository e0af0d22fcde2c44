"""Tells an experiment, with a row for each combination of its factors, from a sample of observations."""

import math
from itertools import combinations

import numpy as np

from figrepro.starter import words
from figrepro.starter.draft import Draft
from figrepro.starter.roles import cell_values, levels

# An experiment may lack some of its combinations, but has at least one in so many.
_SPARSEST = 3
_MOST_FACTORS, _MOST_CANDIDATES = 4, 12
# Dates are a series if most steps between them are this near to the usual one, as months are.
_STEP_TOLERANCE = 0.15
_ENOUGH_TO_JUDGE = 50


def factors(draft: Draft) -> list[str] | None:
    """The fewest columns whose combinations are the rows, each once."""
    roles, rows = draft.roles, len(draft.table)
    # Any measurement may happen to differ on every row, but a factor is put first, and in order.
    numbers = [
        column
        for column in roles.measures
        if not words.SCORE.search(column)
        and draft.repeats(roles.names + roles.seeds)
        and (
            2 * draft.count([column]) <= rows
            or (column == roles.measures[0] and is_ordered(draft, column, []))
        )
    ]
    candidates = (roles.names + roles.seeds + numbers)[:_MOST_CANDIDATES]
    counts = {column: draft.count([column]) for column in candidates}
    for size in range(1, _MOST_FACTORS + 1):
        for chosen in combinations(candidates, size):
            is_dense = rows <= math.prod(counts[column] for column in chosen) <= _SPARSEST * rows
            if is_dense and set(roles.measures) - set(chosen) and not draft.repeats(chosen):
                return list(chosen)
    return None


def progress_column(draft: Draft) -> str | None:
    """The column that counts a log's steps: the one with the most values, and of those the finest."""
    ranks = {c: rank for c in draft.roles.measures if (rank := words.progress_rank(c)) is not None}
    if len(draft.roles.measures) < 2 or (
        len(draft.table) > 1 and any(not draft.repeats([name]) for name in draft.roles.names)
    ):
        return None
    return min(ranks, key=lambda column: (-levels(draft.table, column), ranks[column]), default=None)


def date_column(draft: Draft) -> str | None:
    """The column of dates at which things were measured, as opposed to one at which they happened."""
    has_items = any(2 * draft.count([name]) > len(draft.table) for name in draft.roles.names)
    for column in draft.roles.dates:
        if has_items and draft.repeats([column]):
            continue
        steps = np.diff(np.unique(draft.positions(column)))
        is_even = len(steps) < _ENOUGH_TO_JUDGE or 2 * np.isclose(
            steps, np.nanmedian(steps), _STEP_TOLERANCE
        ).sum() > len(steps)
        if len(steps) and (is_even or len(draft.roles.measures) == 1):
            return column
    return None


def is_ordered(draft: Draft, x: str, groups: list[str]) -> bool:
    """Whether x only rises, or only falls, down the rows of each group."""
    keys = [draft.positions(group) for group in groups]
    order = np.lexsort([np.arange(len(draft.table)), *keys])
    steps = np.diff(cell_values(draft.table, x)[order].clip(max=np.finfo(float).max / 2))
    for key in keys:
        steps[np.diff(key[order]) != 0] = np.nan
    return not (steps <= 0).any() or not (steps >= 0).any()
