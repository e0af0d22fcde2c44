"""From the figures of a paper to files: a spec, a CSV and a picture of the evidence for each chart."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from figrepro.base.errors import FigreproError, Place, error, listing, warn
from figrepro.base.files import write_atomically
from figrepro.extract.model.figure import ReadFigure
from figrepro.extract.output.evidence import evidence_png
from figrepro.extract.output.specs import Chart, charts_of, csv_text, spec_text
from figrepro.extract.sources.pdf import OpenPdf


class FigureFiles(NamedTuple):
    chart: Chart
    spec: Path
    data: Path
    evidence: Path


def plan_outputs(figures: list[ReadFigure], pdf: Path, folder: Path) -> list[FigureFiles]:
    outputs = []
    seen: Counter[str] = Counter()
    for chart in (chart for figure in figures for chart in charts_of(figure)):
        number = f"-fig{chart.figure.number}" if chart.figure.number else ""
        name = re.sub(r"[^\w-]+", "-", f"{pdf.stem[:100]}-p{chart.figure.page}{number}").strip("-")
        seen[name] += 1
        name += f"-{seen[name]}" if seen[name] > 1 else ""
        outputs.append(
            FigureFiles(chart, *(folder / f"{name}{end}" for end in (".yaml", ".csv", "-evidence.png")))
        )
    return outputs


def refuse_to_overwrite(outputs: list[FigureFiles]) -> None:
    existing = [path for _, *paths in outputs for path in paths if path.exists() or path.is_symlink()]
    if existing:
        raise error(
            f"would overwrite {listing((path.name for path in existing), 3)}",
            Place(str(existing[0].parent)),
            "Nothing was written. Choose another folder with `-o`, or pass `--force`.",
        )


def write_output(output: FigureFiles, paper: OpenPdf, pdf: Path, render_png: Callable[[Path], bytes]) -> None:
    write_atomically(output.data, csv_text(output.chart).encode())
    write_atomically(output.spec, spec_text(output.chart, output.data.name, pdf.name).encode())
    try:
        reproduction = render_png(output.spec)
    except FigreproError as caught:
        # The numbers are good even where the spec needs a change, such as a font for its script.
        warn(f"the spec does not build as it is: {caught}", Place(str(output.spec)))
        reproduction = None
    write_atomically(output.evidence, evidence_png(paper, output.chart, reproduction))
