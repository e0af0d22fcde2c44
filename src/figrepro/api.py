"""The Python interface."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from figrepro.base.errors import Place, Problems, error, suggest
from figrepro.base.files import write_file
from figrepro.compose.charts import parse_options
from figrepro.paper.alt_text import headline
from figrepro.runner.pipeline import Pipeline
from figrepro.scene.values import Value, values_of
from figrepro.spec.document import Document
from figrepro.spec.options import Shared

if TYPE_CHECKING:
    import matplotlib.figure
    import pandas as pd

_PICTURES = ("pdf", "svg", "png", "eps")


class Plot:
    """A figure, as `load` and `plot` return it. It shows itself in a notebook."""

    def __init__(self, figure: Pipeline) -> None:
        self._figure = figure

    def save(self, path: str | PathLike[str]) -> None:
        """Write the figure in the format of the suffix: `.pdf`, `.svg`, `.png` or `.eps`."""
        path = Path(path)
        if (format := path.suffix[1:].lower()) not in _PICTURES:
            raise error(
                f"cannot save as `{path.suffix}`", Place(str(path)), suggest(format, _PICTURES, "formats")
            )
        name = self._figure.options._document.path.stem
        write_file(path, self._figure.export(format, name), overwrite=True)

    def values(self) -> "pd.DataFrame":
        """Every drawn and derived number, a row each, as `figrepro values` prints them."""
        import pandas as pd

        return pd.DataFrame(values_of(self._figure.scene), columns=list(Value._fields))

    def draw(self) -> "matplotlib.figure.Figure":
        """A new matplotlib Figure, yours to change. pyplot does not know of it."""
        return self._figure.picture.new_figure()

    def _repr_png_(self) -> tuple[bytes, dict[str, Any]]:
        # Drawn at print resolution, and shown at 1.5 times print size on a 96 dpi screen.
        return self._figure.export("png", ""), {"width": round(self._figure.scene.page.width * 2)}

    def __repr__(self) -> str:
        return f"<figrepro.Plot: {headline(self._figure.scene)}>"


def load(path: str | PathLike[str], *, venue: str | None = None) -> Plot:
    """The figure of a spec file. `venue` acts as `--venue` does."""
    return Plot(Pipeline.load(Path(path), venue))


def plot(data: "pd.DataFrame", /, kind: str, **keys: Any) -> Plot:
    """The figure of a DataFrame. The keywords are a spec's keys."""
    import pandas as pd

    place = Place("plot()")
    if not isinstance(data, pd.DataFrame) or "data" in keys:
        raise error("the data must be a pandas DataFrame", place, "For a spec file, use `figrepro.load`.")
    problems = Problems()
    content = {"kind": kind, "data": "DataFrame", **_plain(keys)}
    options = parse_options(Document(Path(place.file), content), problems)
    if options is None:
        problems.raise_any()
    assert options is not None
    return Plot(Pipeline.from_options(options, Shared(), problems, data))


def _plain(value: Any) -> Any:
    """Python's and NumPy's containers as the lists and mappings that YAML would give."""
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items() if item is not None}
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, PathLike) else value
