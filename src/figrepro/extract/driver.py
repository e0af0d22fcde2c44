"""From a paper to the files that reproduce its charts."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from figrepro.base.errors import Place, error, recorded_warnings, warn
from figrepro.extract.model.figure import ReadFigure
from figrepro.extract.output.files import plan_outputs, refuse_to_overwrite, write_output
from figrepro.extract.output.report import describe_panel
from figrepro.extract.sources.pdf import OpenPdf, open_paper
from figrepro.extract.vector.figures import read_page


class Counting(Protocol):
    def start(self, total: int) -> None: ...
    def advance(self) -> None: ...


def extract_paper(
    pdf: Path, page: int | None, folder: Path, force: bool, progress: Counting
) -> Iterator[str]:
    """Write the files, and give the lines of the report."""
    with open_paper(pdf) as paper:
        if page and page > paper.page_count:
            raise error(f"there is no page {page}", Place(str(pdf)), f"The last page is {paper.page_count}.")
        pages = [page] if page else range(1, paper.page_count + 1)
        figures = []
        progress.start(len(pages))
        for number in pages:
            figures += _read_or_warn(paper, number, pdf)
            progress.advance()
        outputs = plan_outputs(figures, pdf, folder)
        if not force:
            refuse_to_overwrite(outputs)
        for figure in figures:
            for output in (output for output in outputs if output.chart.figure is figure):
                write_output(output, paper, pdf, _render_png)
                yield f"{figure.heading}: {output.spec}"
                yield from (f"  {line}" for panel in output.chart.panels for line in describe_panel(panel))
            for reason in figure.skipped:
                yield f"{figure.heading}: skipped{' in part' if figure.panels else ''}: {reason}"
    extracted = sum(bool(figure.panels) for figure in figures)
    yield f"Figures extracted: {extracted} of {len(figures)}" if figures else "No figures found"


def _read_or_warn(paper: OpenPdf, page: int, pdf: Path) -> list[ReadFigure]:
    """A bug on one page must not cost the rest of the paper. It is a warning, and so fails any test."""
    try:
        return read_page(paper, page)
    except (ArithmeticError, LookupError, ValueError) as caught:
        reason = f"figrepro failed on page {page}; please report it ({caught!r})"
        warn(reason, Place(str(pdf)))
        return [ReadFigure(page, None, skipped=[reason])]


def _render_png(spec: Path) -> bytes:
    from figrepro.runner.pipeline import Pipeline

    # Advice on the look of the copy can wait until the spec is built.
    with recorded_warnings():
        return Pipeline.load(spec).export("png", spec.stem)
