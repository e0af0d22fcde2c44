"""`figrepro extract`."""

from pathlib import Path

import click

from figrepro.base.errors import error
from figrepro.cli.console import Progress


@click.command()
@click.argument("originals", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--page", type=click.IntRange(min=1), metavar="N", help="Read only this page, counted from 1.")
@click.option(
    "-o",
    "--output",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="extracted",
    show_default=True,
    help="The folder for the specs, data and evidence.",
)
@click.option("--force", is_flag=True, help="Overwrite files that exist.")
def extract(originals: tuple[Path, ...], page: int | None, folder: Path, force: bool) -> None:
    """Recover specs and data from the charts in papers."""
    try:
        from figrepro.extract.driver import extract_files
    except ModuleNotFoundError as missing:
        hint = 'Run `pip install ".[extract]"` in a clone of figrepro.'
        raise error(f"reading a PDF needs the package `{missing.name}`", hint=hint) from None
    with Progress("Reading pages") as progress:
        for line in extract_files(originals, page, folder, force, progress):
            click.echo(line)
