"""Chooses a kind and its columns for a table, or the columns for a kind that was asked for."""

from collections.abc import Sequence

from figrepro.base.errors import FigreproError, Place, error, listing
from figrepro.compose.registry import SUBFIGURES, load_kind
from figrepro.spec.channels import Channel, Column, Group
from figrepro.starter import along_x, by_category, design, lm_eval, words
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
_POINTS_OF_A_TRACE = 5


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
    else:
        _fill(draft, kind)
    return draft


def _choose(draft: Draft) -> None:
    table, roles = draft.table, draft.roles
    if table.layout == "lm-eval":
        lm_eval.benchmarks(draft)
    elif table.layout != "table":
        along_x.curves(draft, table.columns[0])
    elif classes := _true_and_predicted(draft):
        by_category.confusion(draft, *classes)
    elif not roles.measures:
        raise _lacking(draft, "a figure needs a column of numbers")
    elif rows := _matrix_rows(draft):
        by_category.matrix(draft, rows)
    elif x := design.progress_column(draft) or design.date_column(draft):
        _take_settings(draft, x)
        along_x.curves(draft, x)
    elif trace := _traced(draft):
        along_x.traced(draft, *trace)
    elif (factors := design.factors(draft)) and (
        len(factors) > 1 or len(table) <= MOST["category"] or factors[0] in roles.measures
    ):
        _experiment(draft, factors)
    else:
        _sample(draft)


def _experiment(draft: Draft, factors: Sequence[str]) -> None:
    """A row for each combination of the factors."""
    roles = draft.roles
    numbers = sorted((c for c in factors if c in roles.measures), key=lambda c: -levels(draft.table, c))
    x = named(words.AMOUNT, numbers) or next(iter(numbers), None)
    _make_names(draft, [column for column in numbers if column != x])
    if (
        x
        and _is_grid(draft, [*roles.names, x], _TOO_MANY_CURVES)
        and is_setting(draft.table, x)
        and not words.AMOUNT.search(x)
    ):
        _make_names(draft, [x])
        by_category.cells(draft, roles.names)
    elif x:
        along_x.curves(draft, x)
    elif _is_grid(draft, roles.names, _TOO_MANY_BARS):
        by_category.cells(draft, roles.names)
    elif len(factors) == 1 and (cost := _cost(draft)):
        along_x.points(draft, cost)
    elif not roles.names and len(draft.table) >= _ROWS_OF_A_SAMPLE:
        _sample(draft)
    else:
        # An estimate with an interval, as in a forest plot, need not start from zero.
        is_estimate = "low" in (spread_of(draft, main_result(results(draft))) or ())
        by_category.bars(draft, _names(draft, "bars"), "dots" if is_estimate else "bars")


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
    cost = _cost(draft)
    if (
        cost
        and not draft.repeats(groups + roles.seeds, cost)
        and design.is_ordered(draft, cost, groups + roles.seeds)
    ):
        along_x.curves(draft, cost)
    elif roles.names and (
        not draft.repeats(roles.names + roles.seeds)
        and (groups == roles.names or len(table) < _ROWS_OF_A_SAMPLE)
    ):
        by_category.bars(draft, roles.names)
    elif len(offered) > 1:
        y = next((column for column in offered if words.SCORE.fullmatch(column)), None)
        x = next(column for column in (cost, *offered) if column in offered and column != y)
        along_x.points(draft, x, y or next(column for column in offered if column != x))
    elif groups:
        is_many = len(table) >= _ROWS_OF_A_BOX * draft.count(
            [name for name in groups if is_small(draft, name)][:2] or groups[:1]
        )
        by_category.observations(draft, groups, offered[0], "box" if is_many else "dots")
    elif len(table) == 1 and roles.constants:
        by_category.bars(draft, roles.constants[:1])
    else:
        along_x.distribution(draft, offered[0])


def _fill(draft: Draft, kind: str) -> None:
    roles = draft.roles
    if kind == SUBFIGURES:
        _subfigures(draft)
    elif kind == "heatmap" and (classes := _true_and_predicted(draft)):
        by_category.confusion(draft, *classes)
    elif len(roles.measures) < 1 + (kind == "improvement"):
        raise _lacking(
            draft, f"`{kind}` needs {'two columns' if kind == 'improvement' else 'a column'} of numbers"
        )
    elif kind == "curves" and not design.progress_column(draft) and (trace := _traced(draft)):
        along_x.traced(draft, *trace)
    elif kind in ("curves", "area"):
        _take_settings(draft, x := _x(draft, kind))
        along_x.curves(draft, x, kind)
    elif kind in ("scatter", "trend"):
        along_x.points(draft, _x(draft, kind), kind=kind)
    elif kind in ("histogram", "ecdf"):
        along_x.distribution(draft, main_result(results(draft)), kind)
    elif kind == "heatmap" and (rows := _matrix_rows(draft)):
        by_category.matrix(draft, rows)
    elif kind in ("heatmap", "table"):
        _make_names(
            draft,
            [
                c
                for c in design.factors(draft) or ()
                if c in roles.measures and levels(draft.table, c) <= MOST["x"]
            ],
        )
        by_category.cells(draft, _names(draft, kind), kind)
    elif kind == "improvement":
        by_category.improvement(draft, _names(draft, kind))
    elif kind == "bars" or (kind == "dots" and not draft.repeats(roles.names)):
        by_category.bars(draft, _names(draft, kind), kind)
    elif kind in ("box", "violin", "dots"):
        by_category.observations(draft, _names(draft, kind), main_result(results(draft)), kind)
    else:
        _other_kind(draft, kind)


def _subfigures(draft: Draft) -> None:
    first = guess(draft.table)
    second = guess(draft.table, "ecdf" if first.keys["kind"] == "histogram" else "histogram")
    draft.set("kind", SUBFIGURES)
    draft.parts = [first, second]


def _other_kind(draft: Draft, kind: str) -> None:
    """A kind from another package gets a column for each key that it requires."""
    draft.set("kind", kind)
    numbers, names = list(draft.roles.measures), draft.roles.names + draft.roles.constants
    for key, field in load_kind(kind).options.model_fields.items():
        if (
            field.is_required()
            and isinstance(field.annotation, type)
            and issubclass(field.annotation, Channel | Column | Group)
        ):
            offered = names if issubclass(field.annotation, Group) else numbers
            if not offered:
                raise _lacking(draft, f"`{kind}` needs a column for `{key}`")
            draft.set(key, offered.pop(0))


def _x(draft: Draft, kind: str) -> str:
    roles = draft.roles
    if x := design.progress_column(draft) or next(iter(roles.dates), None) or _cost(draft):
        return x
    if len(roles.measures) < 2:
        raise _lacking(draft, f"`{kind}` needs two columns of numbers, or one and a column of dates")
    return next((column for column in roles.measures if not words.SCORE.search(column)), roles.measures[0])


def _names(draft: Draft, kind: str) -> list[str]:
    roles = draft.roles
    if not roles.names and len(roles.measures) > 1:
        _make_names(draft, [column for column in roles.measures if is_setting(draft.table, column)][:1])
    if names := roles.names or roles.constants[:1] or roles.seeds[:1] or roles.dates[:1]:
        return names
    if len(roles.measures) < 2 + (kind == "improvement"):
        raise _lacking(draft, f"`{kind}` needs a column of names")
    _make_names(draft, [_x(draft, kind)])
    return roles.names


def _cost(draft: Draft) -> str | None:
    """A column such as size or latency, if there is a result to draw against it."""
    offered = results(draft)
    costs = [
        column for column in offered if words.AMOUNT.search(column) and not words.SCORE.fullmatch(column)
    ]
    return costs[0] if 0 < len(costs) < len(offered) else None


def _take_settings(draft: Draft, x: str) -> None:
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
                _make_names(draft, [column])


def _make_names(draft: Draft, columns: Sequence[str]) -> None:
    draft.roles.measures = [column for column in draft.roles.measures if column not in columns]
    draft.roles.names += columns


def _is_grid(draft: Draft, columns: Sequence[str], least: int) -> bool:
    counts = [draft.count([column]) for column in columns]
    return len(columns) == 2 and min(counts) >= least and draft.count(columns) > max(counts)


def _matrix_rows(draft: Draft) -> str | None:
    table, roles = draft.table, draft.roles
    return next(
        (name for name in roles.names if set(table.labels(name).names) == set(table.columns) - {name}), None
    )


def _true_and_predicted(draft: Draft) -> tuple[str, str] | None:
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


def _traced(draft: Draft) -> tuple[str, str] | None:
    for x_word, y_word in words.TRACED:
        x, y = named(x_word, draft.roles.measures), named(y_word, draft.roles.measures)
        is_one_each = any(not draft.repeats([name]) for name in draft.roles.names)
        is_rates = x_word is words.TRACED[0][0] or len(draft.table) >= _POINTS_OF_A_TRACE * draft.count(
            draft.roles.names
        )
        if x and y and x != y and is_rates and not is_one_each:
            return x, y
    return None


def _lacking(draft: Draft, message: str) -> FigreproError:
    columns = listing(f"`{column}`" for column in draft.table.columns)
    return error(
        message,
        Place(draft.table.place(0).file),
        f"The columns are: {columns}. {draft.table.header_doubt}".strip(),
    )
