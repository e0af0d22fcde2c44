"""A figure as the bytes of each format, the same on every run."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from html import escape

import numpy as np
from PIL import Image

from figrepro.render.figure import ThemedFigure


def png(figure: ThemedFigure) -> bytes:
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())  # type: ignore[attr-defined]
    image = Image.frombytes("RGB", pixels.shape[1::-1], pixels.data, "raw", "RGBX")
    buffer = io.BytesIO()
    # The default level takes twice as long for files a tenth smaller.
    image.save(buffer, "png", dpi=(figure.dpi, figure.dpi), compress_level=3)
    return buffer.getvalue()


def pdf(figure: ThemedFigure, alt: str) -> bytes:
    metadata = {"Creator": "figrepro", "Producer": None, "CreationDate": None, "Subject": alt}
    return _printed(figure, "pdf", metadata)


def svg(figure: ThemedFigure, title: str, alt: str) -> bytes:
    text = _printed(figure, "svg", {"Creator": "figrepro", "Date": None}).decode()
    families = ", ".join(f"'{family}'" for family in figure.theme.typeface.families)
    text = re.sub(f'( style="[^"<>]*){re.escape(families)}', rf"\1{figure.theme.typeface.css}", text)
    start = text.index(">", text.index("<svg"))
    description = f' role="img">\n <title>{_as_xml(title)}</title>\n <desc>{_as_xml(alt)}</desc>'
    return (text[:start] + description + text[start + 1 :]).encode()


def eps(figure: ThemedFigure) -> bytes:
    # Dropping the date is simpler than setting the environment and locale that would fix it.
    return re.sub(
        rb"%%CreationDate: [^\n]*\n", b"", _printed(figure, "eps", {"Creator": "figrepro"}), count=1
    )


def _printed(figure: ThemedFigure, format: str, metadata: dict[str, str | None]) -> bytes:
    buffer = io.BytesIO()
    with _plain_font_subsets() if format != "svg" else nullcontext():
        figure.canvas.print_figure(buffer, format=format, dpi=figure.dpi, metadata=metadata)
    return buffer.getvalue()


@contextmanager
def _plain_font_subsets() -> Iterator[None]:
    """Leave out the tables for shaping text and for variable weights, which no PDF reader uses.

    Subsetting them is a third of the time that a PDF takes. matplotlib has no option for it, so this extends
    fontTools' default; should that be renamed, exports are only slower.
    """
    from fontTools.subset import Options

    dropped = getattr(Options, "_drop_tables_default", [])
    count = len(dropped)
    dropped += [
        "GDEF",
        "GPOS",
        "GSUB",
        "MATH",
        "kern",
        "HVAR",
        "MVAR",
        "STAT",
        "avar",
        "cvar",
        "fvar",
        "gvar",
    ]
    try:
        yield
    finally:
        del dropped[count:]


def _as_xml(text: str) -> str:
    return escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text), quote=False)
