"""How a table is laid out: which columns its rows vary in, and which pairs of columns belong together."""

import math
from itertools import combinations

import numpy as np

from figrepro.starter import words
from figrepro.starter.draft import Draft
from figrepro.starter.groups import MOST
from figrepro.starter.measures import main_result, results
from figrepro.starter.roles import cell_values, is_setting, levels
from figrepro.starter.words import named

# An experiment may lack some of its combinations, but has at least one in so many.
_SPARSEST = 3
_MOST_FACTORS, _MOST_CANDIDATES = 4, 12
# Dates are a series if most steps between them are this near to the usual one, as months are.
_STEP_TOLERANCE = 0.15
_ENOUGH_TO_JUDGE = 50
_POINTS_OF_A_TRACE = 5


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


def x_column(draft: Draft, kind: str) -> str:
    roles = draft.roles
    if x := progress_column(draft) or next(iter(roles.dates), None) or cost_column(draft):
        return x
    if len(roles.measures) < 2:
        raise draft.lacking(f"`{kind}` needs two columns of numbers, or one and a column of dates")
    return next((column for column in roles.measures if not words.SCORE.search(column)), roles.measures[0])


def name_columns(draft: Draft, kind: str) -> list[str]:
    roles = draft.roles
    if not roles.names and len(roles.measures) > 1:
        draft.use_as_names([column for column in roles.measures if is_setting(draft.table, column)][:1])
    if names := roles.names or roles.constants[:1] or roles.seeds[:1] or roles.dates[:1]:
        return names
    if len(roles.measures) < 2:
        raise draft.lacking(f"`{kind}` needs a column of names")
    draft.use_as_names([x_column(draft, kind)])
    return roles.names


def cost_column(draft: Draft) -> str | None:
    """A column such as size or latency, if there is a result to draw against it."""
    offered = results(draft)
    costs = [
        column for column in offered if words.AMOUNT.search(column) and not words.SCORE.fullmatch(column)
    ]
    return costs[0] if 0 < len(costs) < len(offered) else None


def take_settings(draft: Draft, x: str) -> None:
    """A setting, such as a learning rate, is worth a series only where a log's rows would collide."""
    roles = draft.roles
    for column in list(roles.measures):
        if (
            column != x
            and len(roles.measures) > 1 + (x in roles.measures)
            and is_setting(draft.table, column)
        ):
            rows, known = draft.rows_with(main_result(results(draft, x))), roles.names + roles.seeds
            if rows.count([*known, column], x) > rows.count(known, x):
                draft.use_as_names([column])


def matrix_rows(draft: Draft) -> str | None:
    table, roles = draft.table, draft.roles
    return next(
        (name for name in roles.names if set(table.labels(name).names) == set(table.columns) - {name}), None
    )


def true_and_predicted(draft: Draft) -> tuple[str, str] | None:
    table = draft.table
    classes = [
        c
        for c in draft.roles.names + draft.roles.measures
        if draft.count([c]) <= min(MOST["x"], len(table) / 2)
    ]
    prediction = named(words.PREDICTION, classes)
    truth = named(words.TRUTH, (column for column in classes if column != prediction))
    if truth and prediction and set(table.labels(truth).names) & set(table.labels(prediction).names):
        return truth, prediction
    return None


def traced_columns(draft: Draft) -> tuple[str, str] | None:
    for x_word, y_word in words.TRACED:
        x, y = named(x_word, draft.roles.measures), named(y_word, draft.roles.measures)
        is_one_each = any(not draft.repeats([name]) for name in draft.roles.names)
        is_rates = x_word is words.TRACED[0][0] or len(draft.table) >= _POINTS_OF_A_TRACE * draft.count(
            draft.roles.names
        )
        if x and y and x != y and is_rates and not is_one_each:
            return x, y
    return None
