"""A user's Figure, drawn, measured and exported."""

import copy
import io
import platform
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib import font_manager, ft2font
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from figrepro.capturing.panels import panels_of
from figrepro.capturing.rendering import Rendering
from figrepro.render.measure import drawn_texts, measure_figure
from figrepro.scene.measured import Measured

PRINT_DPI = 300
EXPORT_SETTINGS = {"pdf.fonttype": 42, "ps.fonttype": 42, "svg.hashsalt": "figrepro"}
_UNDATED: dict[str, Any] = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}


def software() -> dict[str, str]:
    """What any Figure's pixels depend on besides the figure and its fonts."""
    return {
        "matplotlib": matplotlib.__version__,
        "freetype": ft2font.__freetype_version__,
        "platform": f"{platform.system()}-{platform.machine()}",
    }


class _MeasuringCanvas(FigureCanvasAgg):
    """Measures in the midst of a save, while the page is cropped as it will be in the file."""

    panel_names: Mapping[Any, str]
    rendering: Rendering

    def print_png(self, *args: Any, **kwargs: Any) -> None:
        self.draw()  # type: ignore[no-untyped-call]
        image = Image.fromarray(np.asarray(self.buffer_rgba()))  # type: ignore[no-untyped-call]
        paper, file = Image.new("RGB", image.size, "white"), io.BytesIO()
        paper.paste(image, mask=image)
        paper.save(file, "png", dpi=(self.figure.dpi,) * 2, compress_level=1)
        fonts = {font_manager.findfont(text.get_fontproperties()) for text in drawn_texts(self.figure)}
        checksum = zlib.crc32(b"".join(sorted(Path(font).read_bytes() for font in fonts)))
        measured = measure_figure(self.figure, self.panel_names)
        self.rendering = Rendering(file.getvalue(), measured, software() | {"fonts": f"{checksum:08x}"})


def render(figure: Figure, dpi: float, **cropping: Any) -> Rendering:
    """`cropping` is as for `savefig`."""
    own_canvas = figure.canvas
    try:
        canvas = _MeasuringCanvas(figure)
        canvas.panel_names = {axes: p.name for p in panels_of(figure) for axes in (p.axes, *p.twins)}
        canvas.print_figure(io.BytesIO(), format="png", dpi=dpi, **cropping)
    finally:
        figure.set_canvas(own_canvas)
    return canvas.rendering


def copied(figure: Figure) -> Figure:
    """A Figure of its own, which pyplot does not know of."""
    twin, state = object.__new__(type(figure)), figure.__getstate__()
    state.pop("_restore_to_pylab", None)  # type: ignore[attr-defined]
    twin.__setstate__(copy.deepcopy(state, {id(figure): twin}))  # type: ignore[attr-defined]
    FigureCanvasAgg(twin)
    return twin


class FigurePicture:
    """A Figure as it was when captured. Drawing lays a Figure out anew, so only copies are drawn."""

    def __init__(self, figure: Figure) -> None:
        self._figure = copied(figure)
        self._settings: Any = dict(dict.items(matplotlib.rcParams))
        del self._settings["backend"]

    def export(self, format: str, title: str = "", alt: str = "") -> bytes:
        if format == "png":
            return self._rendering.png
        file = io.BytesIO()
        with self._applied():
            canvas = self.new_figure().canvas
            canvas.print_figure(file, format=format, dpi=PRINT_DPI, metadata=_UNDATED.get(format))
        return file.getvalue()

    def measured(self) -> Measured:
        return self._rendering.measurements

    def stamp(self) -> dict[str, str]:
        return self._rendering.software

    def new_figure(self) -> Figure:
        return copied(self._figure)

    @cached_property
    def _rendering(self) -> Rendering:
        with self._applied():
            return render(self.new_figure(), PRINT_DPI)

    @contextmanager
    def _applied(self) -> Iterator[None]:
        with matplotlib.rc_context():
            dict.update(matplotlib.rcParams, self._settings | EXPORT_SETTINGS)
            yield
