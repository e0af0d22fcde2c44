"""Chooses the columns for a kind that was asked for."""

from figrepro.compose.registry import load_kind
from figrepro.spec.channels import Channel, Column, Group
from figrepro.starter import along_x, by_category, design
from figrepro.starter.draft import Draft
from figrepro.starter.groups import MOST
from figrepro.starter.measures import main_result, results
from figrepro.starter.roles import levels


def fill(draft: Draft, kind: str) -> None:
    roles = draft.roles
    if kind == "heatmap" and (classes := design.true_and_predicted(draft)):
        by_category.confusion(draft, *classes)
    elif not roles.measures:
        raise draft.lacking(f"`{kind}` needs a column of numbers")
    elif kind == "curves" and not design.progress_column(draft) and (trace := design.traced_columns(draft)):
        along_x.traced(draft, *trace)
    elif kind in ("curves", "area"):
        design.take_settings(draft, x := design.x_column(draft, kind))
        along_x.curves(draft, x, kind)
    elif kind in ("scatter", "trend"):
        along_x.points(draft, design.x_column(draft, kind), kind=kind)
    elif kind in ("histogram", "ecdf"):
        along_x.distribution(draft, main_result(results(draft)), kind)
    elif kind == "heatmap" and (rows := design.matrix_rows(draft)):
        by_category.matrix(draft, rows)
    elif kind in ("heatmap", "table"):
        settings = [column for column in design.factors(draft) or () if column in roles.measures]
        draft.use_as_names([column for column in settings if levels(draft.table, column) <= MOST["x"]])
        by_category.cells(draft, design.name_columns(draft, kind), kind)
    elif kind == "improvement":
        by_category.improvement(draft, design.name_columns(draft, kind))
    elif kind == "bars" or (kind == "dots" and not draft.repeats(roles.names)):
        by_category.bars(draft, design.name_columns(draft, kind), kind)
    elif kind in ("box", "violin", "dots"):
        by_category.observations(draft, design.name_columns(draft, kind), main_result(results(draft)), kind)
    else:
        _other_kind(draft, kind)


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
                raise draft.lacking(f"`{kind}` needs a column for `{key}`")
            draft.set(key, offered.pop(0))
