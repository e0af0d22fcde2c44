"""Sizes past which an input is refused, so that a mistake cannot take the machine down."""

from typing import NamedTuple

from figrepro.base.errors import Place, error


class Limit(NamedTuple):
    most: int
    wording: str
    hint: str

    def enforce(self, amount: float, place: Place | None = None) -> None:
        if amount > self.most:
            raise error(f"over the limit of {self.wording}", place, self.hint)


SPEC_BYTES = Limit(10**6, "1 MB for a spec", "Move the rows into a data file.")
SPEC_DEPTH = Limit(50, "50 levels of nesting in a spec", "Check the brackets and the indentation.")
SPEC_NODES = Limit(
    100_000, "100,000 nodes in a spec, with aliases expanded", "Move the rows into a data file."
)
PANELS = Limit(500, "500 panels", "Check the `panel` column, or choose rows with `where`.")
SERIES = Limit(500, "500 series", "Check the `series` column, or choose rows with `where`.")
CATEGORIES = Limit(2_000, "2,000 categories", "Check the column, or choose rows with `where`.")
POINT_LABELS = Limit(500, "500 point labels in a panel", "Leave the label empty on most rows.")
PIXELS = Limit(200 * 10**6, "200 megapixels for an image", "Reduce `width`, `height` or `dpi`.")
DATA_BYTES = Limit(4 * 10**9, "4 GB for a data file", "Keep only the rows and columns to be drawn.")
PDF_BYTES = Limit(200 * 10**6, "200 MB for a PDF", "Save the pages that you need as a smaller PDF.")
PICTURE_BYTES = Limit(50 * 10**6, "50 MB for a picture to extract", "Crop it to the chart, or shrink it.")
PICTURE_PIXELS = Limit(
    50 * 10**6, "50 megapixels for a picture to extract", "Crop it to the chart, or shrink it."
)
