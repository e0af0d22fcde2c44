"""The files of one original: a spec, its data and the evidence for each figure, and the report."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from figrepro.base.errors import FigreproError, Place, error, listing, warn
from figrepro.base.files import write_file
from figrepro.extract.model.figure import ReadFigure
from figrepro.extract.output.evidence import evidence_png
from figrepro.extract.output.report import report_json
from figrepro.extract.output.specs import spec_text
from figrepro.extract.output.table import csv_text

_LONGEST_STEM = 100


class FigureFiles(NamedTuple):
    spec: Path
    data: Path
    evidence: Path


class FilePlan(NamedTuple):
    original: Path
    # None for a figure that is skipped.
    figures: dict[ReadFigure, FigureFiles | None]
    report: Path

    @property
    def paths(self) -> list[Path]:
        return [*(path for files in self.figures.values() for path in files or ()), self.report]


def plan_files(original: Path, figures: list[ReadFigure], folder: Path, taken: Counter[str]) -> FilePlan:
    """`taken` counts the names given so far, as two originals may have one stem."""

    def unique(name: str) -> str:
        taken[name.casefold()] += 1
        return name if taken[name.casefold()] == 1 else f"{name}-{taken[name.casefold()]}"

    def tidy(name: str) -> str:
        return re.sub(r"[^\w-]+", "-", name).strip("-") or "figure"

    def files_of(figure: ReadFigure) -> FigureFiles:
        page, number = (
            f"-p{figure.page}" if figure.page else "",
            f"-fig{figure.number}" if figure.number else "",
        )
        name = unique(tidy(stem + page + number))
        return FigureFiles(*(folder / f"{name}{end}" for end in (".yaml", ".csv", "-evidence.png")))

    stem = original.stem[:_LONGEST_STEM]
    planned = {figure: files_of(figure) if figure.panels else None for figure in figures}
    return FilePlan(original, planned, folder / f"{unique(tidy(stem) + '-report')}.json")


def refuse_to_overwrite(plans: list[FilePlan]) -> None:
    existing = [path for plan in plans for path in plan.paths if path.exists() or path.is_symlink()]
    if existing:
        raise error(
            f"would overwrite {listing((path.name for path in existing), 3)}",
            Place(str(existing[0].parent)),
            "Nothing was written. Choose another folder with `-o`, or pass `--force`.",
        )


def write_figure(
    figure: ReadFigure, files: FigureFiles, original: Path, force: bool, render_png: Callable[[Path], bytes]
) -> None:
    write_file(files.data, csv_text(figure).encode(), overwrite=force)
    write_file(files.spec, spec_text(figure, files.data.name, original.name).encode(), overwrite=force)
    try:
        reproduction = render_png(files.spec)
    except FigreproError as caught:
        # The numbers are good even where the spec needs a change, such as a font for its script.
        warn(f"the spec does not build as it is: {caught}", Place(str(files.spec)))
        reproduction = None
    write_file(files.evidence, evidence_png(figure, reproduction), overwrite=force)


def write_report(plan: FilePlan, force: bool) -> None:
    files = {figure: list(own or ()) for figure, own in plan.figures.items()}
    write_file(plan.report, report_json(files).encode(), overwrite=force)
