"""`figrepro extract`."""

from pathlib import Path

import click

from figrepro.base.errors import Place, error, recorded_warnings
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
        from figrepro.extract.pdf import open_paper
    except ModuleNotFoundError as missing:
        hint = 'Run `pip install ".[extract]"` in a clone of figrepro.'
        raise error(f"reading a PDF needs the package `{missing.name}`", hint=hint) from None
    from figrepro.extract.figures import read_page
    from figrepro.extract.outputs import plan_outputs, refuse_to_overwrite, write_output
    from figrepro.extract.report import describe_panel

    with open_paper(pdf) as paper:
        if page and page > paper.page_count:
            raise error(f"there is no page {page}", Place(str(pdf)), f"The last page is {paper.page_count}.")
        pages = [page] if page else range(1, paper.page_count + 1)
        figures = []
        with Progress("Reading pages") as progress:
            progress.start(len(pages))
            for number in pages:
                figures += read_page(paper, number)
                progress.advance()
        outputs = plan_outputs(figures, pdf, folder)
        if not force:
            refuse_to_overwrite(outputs)
        for figure in figures:
            for output in (output for output in outputs if output.chart.figure is figure):
                write_output(output, paper, pdf, _render_png)
                click.echo(f"{figure.heading}: {output.spec}")
                for line in (line for panel in output.chart.panels for line in describe_panel(panel)):
                    click.echo(f"  {line}")
            for reason in figure.skipped:
                click.echo(f"{figure.heading}: skipped{' in part' if figure.panels else ''}: {reason}")
    extracted = sum(bool(figure.panels) for figure in figures)
    click.echo(f"Figures extracted: {extracted} of {len(figures)}" if figures else "No figures found")


def _render_png(spec: Path) -> bytes:
    from figrepro.runner.pipeline import Pipeline

    # Advice on the look of the copy can wait until the spec is built.
    with recorded_warnings():
        return Pipeline.load(spec).export("png", spec.stem)
