"""Chooses a kind and its columns for a table."""

from collections.abc import Sequence

from figrepro.compose.registry import SUBFIGURES
from figrepro.starter import along_x, asked, by_category, design, lm_eval, words
from figrepro.starter.draft import Draft
from figrepro.starter.groups import MOST, is_small
from figrepro.starter.measures import main_result, results, spread_of
from figrepro.starter.roles import FEW, find_roles, is_setting, levels, readable
from figrepro.starter.words import named
from figrepro.tables.table import Table

# Fewer rows are results, whatever their shape. So many in each group make a box.
_ROWS_OF_A_SAMPLE, _ROWS_OF_A_BOX = 20, 10
# So many bars, or curves, would be a tangle, and make a heatmap.
_TOO_MANY_BARS, _TOO_MANY_CURVES = 7, 9


def guess(table: Table, kind: str | None = None) -> Draft:
    draft = Draft(table, find_roles(table))
    if table.layout == "lm-eval":
        lm_eval.narrow_to_scores(draft)
        draft.roles = find_roles(draft.table)
        draft.roles.names = [name for name in draft.roles.names if name not in ("metric", "filter", "group")]
    if table.layout != "table":
        draft.roles.measures = [c for c in (table.columns[0], "value") if c == "value" or table.is_numeric(c)]
        draft.roles.spreads = [column for column in draft.roles.spreads if column == "stderr"]
    if kind is None:
        _choose(draft)
    elif kind == SUBFIGURES:
        first = guess(table)
        draft.set("kind", kind)
        draft.parts = [first, guess(table, "ecdf" if first.keys["kind"] == "histogram" else "histogram")]
    else:
        asked.fill(draft, kind)
    return draft


def _choose(draft: Draft) -> None:
    table, roles = draft.table, draft.roles
    if table.layout == "lm-eval":
        lm_eval.benchmarks(draft)
    elif table.layout != "table":
        along_x.curves(draft, table.columns[0])
    elif classes := design.true_and_predicted(draft):
        by_category.confusion(draft, *classes)
    elif not roles.measures:
        raise draft.lacking("a figure needs a column of numbers")
    elif rows := design.matrix_rows(draft):
        by_category.matrix(draft, rows)
    elif x := design.progress_column(draft) or design.date_column(draft):
        design.take_settings(draft, x)
        along_x.curves(draft, x)
    elif trace := design.traced_columns(draft):
        along_x.traced(draft, *trace)
    elif (factors := design.factors(draft)) and not _only_names_items(draft, factors):
        _experiment(draft, factors)
    else:
        _sample(draft)


def _only_names_items(draft: Draft, factors: Sequence[str]) -> bool:
    """Whether each row has a name of its own, among too many for a bar each."""
    return (
        len(factors) == 1 and factors[0] not in draft.roles.measures and len(draft.table) > MOST["category"]
    )


def _experiment(draft: Draft, factors: Sequence[str]) -> None:
    """A row for each combination of the factors."""
    roles = draft.roles
    numbers = sorted((c for c in factors if c in roles.measures), key=lambda c: -levels(draft.table, c))
    x = named(words.AMOUNT, numbers) or next(iter(numbers), None)
    draft.use_as_names([column for column in numbers if column != x])
    is_sweep = x is not None and is_setting(draft.table, x) and not words.AMOUNT.search(x)
    if x and is_sweep and _is_grid(draft, [*roles.names, x], _TOO_MANY_CURVES):
        draft.use_as_names([x])
        by_category.cells(draft, roles.names)
    elif x:
        along_x.curves(draft, x)
    elif _is_grid(draft, roles.names, _TOO_MANY_BARS):
        by_category.cells(draft, roles.names)
    elif len(factors) == 1 and (cost := design.cost_column(draft)):
        along_x.points(draft, cost)
    elif not roles.names and len(draft.table) >= _ROWS_OF_A_SAMPLE:
        _sample(draft)
    else:
        # An estimate with an interval, as in a forest plot, need not start from zero.
        is_estimate = "low" in (spread_of(draft, main_result(results(draft))) or ())
        by_category.bars(draft, design.name_columns(draft, "bars"), "dots" if is_estimate else "bars")


def _sample(draft: Draft) -> None:
    """Rows that are observations, or that no few columns tell apart. None is left out."""
    table, roles = draft.table, draft.roles
    offered = results(draft)
    if len(table) >= _ROWS_OF_A_SAMPLE:
        offered = [
            c for c in offered if c == "x" or levels(table, c) > FEW or (readable(table, c) % 1).any()
        ] or offered
    groups = [name for name in roles.names if draft.count([name]) <= min(MOST["category"], len(table) / 2)]
    groups = groups or [
        column for column in roles.measures if column not in offered and is_setting(table, column)
    ]
    cost = design.cost_column(draft)
    lines = groups + roles.seeds
    is_named = bool(roles.names) and not draft.repeats(roles.names + roles.seeds)
    if cost and not draft.repeats(lines, cost) and design.is_ordered(draft, cost, lines):
        along_x.curves(draft, cost)
    elif is_named and (groups == roles.names or len(table) < _ROWS_OF_A_SAMPLE):
        by_category.bars(draft, roles.names)
    elif len(offered) > 1:
        y = next((column for column in offered if words.SCORE.fullmatch(column)), None)
        x = next(column for column in (cost, *offered) if column in offered and column != y)
        along_x.points(draft, x, y or next(column for column in offered if column != x))
    elif groups:
        boxes = draft.count([name for name in groups if is_small(draft, name)][:2] or groups[:1])
        is_many = len(table) >= _ROWS_OF_A_BOX * boxes
        by_category.observations(draft, groups, offered[0], "box" if is_many else "dots")
    elif len(table) == 1 and roles.constants:
        by_category.bars(draft, roles.constants[:1])
    else:
        along_x.distribution(draft, offered[0])


def _is_grid(draft: Draft, columns: Sequence[str], least: int) -> bool:
    counts = [draft.count([column]) for column in columns]
    return len(columns) == 2 and min(counts) >= least and draft.count(columns) > max(counts)
