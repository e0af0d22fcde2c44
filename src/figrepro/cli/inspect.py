"""`figrepro values`, `diff` and `schema`: the commands that only print."""

import json
import sys
from itertools import islice
from pathlib import Path

import click

from figrepro.base.project import is_script
from figrepro.cli import console

_file = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("spec", type=_file)
@console.timeout_option
def values(spec: Path, timeout: float) -> None:
    """Print every drawn and derived number of a spec, or of a Python script's figures, as CSV."""
    from figrepro.runner.guard import guarded
    from figrepro.runner.pipeline import Pipeline
    from figrepro.runner.scripts import figures_of
    from figrepro.scene.text import exact
    from figrepro.scene.values import Value, values_of
    from figrepro.tables.write import write_csv

    with guarded(spec) as trouble:
        figures = figures_of(spec, timeout, pictures=False) if is_script(spec) else {"": Pipeline.load(spec)}
    console.report(*trouble)
    if trouble.errors:
        raise SystemExit(console.BAD_INPUT)
    # A script's numbers have no line of data to point to, so their source is the name of their figure.
    rows = (
        (*row[:4], exact(row.value), row.provenance, name or row.source)
        for name, figure in figures.items()
        for row in values_of(figure.scene)
    )
    sys.stdout.write(header := write_csv(Value._fields, []))
    while batch := list(islice(rows, 10_000)):
        sys.stdout.write(write_csv(Value._fields, batch).removeprefix(header))


@click.command()
@click.argument("old", type=_file)
@click.argument("new", type=_file)
def diff(old: Path, new: Path) -> None:
    """Compare two specs or baselines, value by value. Exits with 1 if they differ."""
    from figrepro.runner.verify import compare_files

    changes, notes = compare_files(old, new)
    for change in changes:
        click.echo(f"{change.aspect:<13}{change}")
    for note in notes:
        click.echo(note, err=True)
    if changes:
        raise SystemExit(console.FOUND_SOMETHING)
    click.echo("No differences.")


@click.command()
def schema() -> None:
    """Print the JSON Schema of a spec, for editors."""
    from figrepro.compose.registry import json_schema

    click.echo(json.dumps(json_schema(), indent=2, ensure_ascii=False))
