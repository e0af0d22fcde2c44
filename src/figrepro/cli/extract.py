"""`figrepro extract`."""

from pathlib import Path

import click

from figrepro.base.errors import error
from figrepro.cli.console import Progress


@click.command()
@click.argument("pdf", metavar="PAPER.pdf", type=click.Path(path_type=Path))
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
def extract(pdf: Path, page: int | None, folder: Path, force: bool) -> None:
    """Recover specs and data from the vector charts in a paper."""
    try:
        from figrepro.extract.driver import extract_paper
    except ModuleNotFoundError as missing:
        hint = 'Run `pip install ".[extract]"` in a clone of figrepro.'
        raise error(f"reading a PDF needs the package `{missing.name}`", hint=hint) from None
    with Progress("Reading pages") as progress:
        report = list(extract_paper(pdf, page, folder, force, progress))
    click.echo("\n".join(report))
