"""Numbers shown as colours, and read off a bar."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from figrepro.base.columns import Floats
from figrepro.scene.scales.base import Axis, Scale
from figrepro.scene.scales.registry import scale_for

if TYPE_CHECKING:
    from matplotlib.colors import Colormap

_DIVERGING = {
    "BrBG",
    "PRGn",
    "PiYG",
    "PuOr",
    "RdBu",
    "RdGy",
    "RdYlBu",
    "RdYlGn",
    "Spectral",
    "bwr",
    "coolwarm",
    "seismic",
}


@dataclass(frozen=True)
class ColorScale(Scale):
    colors: str = "viridis"  # The name of a matplotlib colour map, or `#rrggbb` colours with spaces between.

    @classmethod
    def of(cls, axis: Axis, colors: str) -> "ColorScale":
        return cls(**axis.settings(), colors=colors)

    @cached_property
    def _along_bar(self) -> Scale:
        return scale_for(self)

    @property
    def is_diverging(self) -> bool:
        return self.colors.removesuffix("_r") in _DIVERGING

    @property
    def log_base(self) -> int | None:
        return self._along_bar.log_base

    @cached_property
    def color_map(self) -> "Colormap":
        from matplotlib import colormaps, colors

        if self.colors.startswith("#"):
            return colors.LinearSegmentedColormap.from_list(self.colors, self.colors.split())
        return colormaps[self.colors]

    def color_at(self, share: float) -> str:
        """The colour at that share of the bar."""
        from matplotlib.colors import to_hex

        return to_hex(self.color_map(share))

    def forward(self, values: Floats) -> Floats:
        return self._along_bar.forward(values)

    def backward(self, straight: Floats) -> Floats:
        return self._along_bar.backward(straight)

    def states(self, text: str, value: float) -> bool:
        return self._along_bar.states(text, value)

    def around(self, value: float) -> tuple[float, float]:
        return self._along_bar.around(value)

    def tick_values(self, low: float, high: float, count: int) -> Floats:
        return self._along_bar.tick_values(low, high, count)

    def tick_texts(self, values: Floats) -> list[str]:
        return self._along_bar.tick_texts(values)
