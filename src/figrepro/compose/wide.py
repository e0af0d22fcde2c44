"""Wide tables: a list of columns becomes one column of values, and one of their names."""

from figrepro.base.errors import Problems, error
from figrepro.scene.text import matches
from figrepro.spec.channels import Categories, Channel, Group
from figrepro.spec.options import Options
from figrepro.tables.table import Table

NAMES, VALUES = "\0column", "\0value"  # No file can have columns of these names.


def lengthened(options: Options, table: Table) -> tuple[Table, dict[str, object]]:
    """The table in long form, and the options' fields pointed at its columns."""
    fields = dict(options)
    # The columns' names go to the first of these that has no column of its own.
    takers = [key for key, field in options if isinstance(field, Categories)] + ["series", "panel"]
    free = [key for key in takers if key in fields and getattr(fields[key], "column", None) is None]
    for key, field in options:
        if not isinstance(field, Channel):
            continue
        is_pattern = "*" in field.column[0] and not table.has(field.column[0])
        if len(field.column) == 1 and not is_pattern:
            continue
        if key not in ("y", "value"):
            raise error(f"`{key}` takes one column", options.place(key), "Only the values can list several.")
        if not free:
            hint = f"Leave out the key that they stand for: {' or '.join(k for k in takers if k in fields)}."
            raise error(
                f"`{key}` lists several columns, with nothing to tell them apart", options.place(key), hint
            )
        table = table.melt(_listed(options, key, field, table), NAMES, VALUES)
        fields[free[0]] = (fields[free[0]] or Group()).model_copy(update={"column": NAMES})
        fields[key] = field.model_copy(update={"column": (VALUES,)})
    return table, fields


def _listed(options: Options, key: str, channel: Channel, table: Table) -> list[str]:
    """A pattern stands for the columns that match it and that no other key uses."""
    others = [
        column
        for name, field in options
        if name != key
        for part in (field, getattr(field, "group", None), getattr(field, "row", None))
        for column in (getattr(part, attribute, None) for attribute in ("column", "low", "high", "error"))
    ]
    named = [
        *options.where,
        "provenance",
        *(c for o in others if o for c in ([o] if isinstance(o, str) else o)),
    ]
    used = {table.resolve(column) for column in named if table.has(column)}
    problems, columns = Problems(), []
    for index, wanted in enumerate(channel.column):
        with problems.gather(options.place(key, index)):
            found = (
                []
                if table.has(wanted)
                else [c for c in table.columns if matches(c, wanted) and c not in used]
            )
            columns += found or [table.resolve(wanted)]
    problems.raise_any()
    return list(dict.fromkeys(columns))
