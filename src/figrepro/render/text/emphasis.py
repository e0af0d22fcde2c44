"""Bold and italic within one of matplotlib's texts, which by themselves have a single face.

matplotlib still lays the lines out. It measures and draws each through a renderer that goes run by run.
"""

import math
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.legend import Legend
from matplotlib.offsetbox import TextArea
from matplotlib.patheffects import PathEffectRenderer
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from figrepro.render.text.fonts import Emphasis, Typeface
from figrepro.scene.text import escaped, from_runs, has_math, lines_of, runs_of

_Stretch = tuple[str, bool, Emphasis]  # As a renderer takes it: the text, and whether it holds math.


def emphasise(artist: Text, text: str, face: Typeface) -> None:
    """Give an artist that holds `text` the bold and italic of its runs."""
    wanted = set(map(Emphasis.of, runs_of(text)))
    for emphasis in wanted:
        face.load(emphasis)
    if len(wanted) > 1:
        artist.__class__ = _MixedText
        assert isinstance(artist, _MixedText)
        artist.stretches = {_as_drawn(line): _stretches(line) for line in lines_of(text)}
    elif any(emphasis := wanted.pop()):
        artist.set_fontproperties(_with(artist.get_fontproperties(), emphasis))


def emphasise_legend(legend: Legend, title: str, labels: list[str], face: Typeface) -> None:
    for artist, text in zip((legend.get_title(), *legend.get_texts()), (title, *labels), strict=True):
        emphasise(artist, text, face)
    for area in legend.findobj(TextArea):
        if isinstance(area.get_children()[0], _MixedText):
            area.__class__ = _MixedTextArea


def _as_drawn(text: str) -> str:
    return escaped(text) if has_math(text) else str(text)


def _stretches(line: str) -> list[_Stretch]:
    groups = ((from_runs(runs), emphasis) for emphasis, runs in groupby(runs_of(line), Emphasis.of))
    return [(_as_drawn(text), has_math(text), emphasis) for text, emphasis in groups]


def _with(font: FontProperties, emphasis: Emphasis) -> FontProperties:
    font = font.copy()
    font.set_weight("bold" if emphasis.is_bold else "normal")
    font.set_style("italic" if emphasis.is_italic else "normal")
    return font


@dataclass(frozen=True, eq=False)
class _RunRenderer:
    """Stands in for a renderer. A line that it does not know, as after a caller's edit, is drawn plain."""

    renderer: Any
    stretches: dict[str, list[_Stretch]]
    effects: list[Any]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.renderer, name)

    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: bool) -> Any:
        if s not in self.stretches:
            return self.renderer.get_text_width_height_descent(s, prop, ismath)
        sizes = [self._size(*stretch, prop) for stretch in self.stretches[s]]
        descent = max(depth for _, _, depth in sizes)
        ascent = max(height - depth for _, height, depth in sizes)
        return sum(width for width, _, _ in sizes), ascent + descent, descent

    def draw_text(self, gc: Any, x: float, y: float, s: str, prop: Any, angle: float, **given: Any) -> None:
        painter = PathEffectRenderer(self.effects, self.renderer) if self.effects else self.renderer
        for text, is_math, emphasis in self.stretches.get(s, [(s, given["ismath"], Emphasis())]):
            painter.draw_text(gc, x, y, text, _with(prop, emphasis), angle, ismath=is_math)
            advance = self._size(text, is_math, emphasis, prop)[0]
            x += advance * math.cos(math.radians(angle))
            y += advance * math.sin(math.radians(angle)) * (-1 if self.renderer.flipy() else 1)

    def _size(self, text: str, is_math: bool, emphasis: Emphasis, font: FontProperties) -> tuple[float, ...]:
        """The advance, height and descent. A renderer measures ink, so bars make the spaces count."""
        own, fenced, fence = (
            self.renderer.get_text_width_height_descent(part, _with(font, emphasis), is_math)
            for part in (text, f"|{text}|", "||")
        )
        return fenced[0] - fence[0], own[1], own[2]


class _MixedText(Text):
    stretches: dict[str, list[_Stretch]]

    def by_runs(self, renderer: Any) -> Any:
        renderer = renderer or self.figure.canvas.get_renderer()  # type: ignore[attr-defined]
        return _RunRenderer(renderer, self.stretches, super().get_path_effects())

    def get_path_effects(self) -> list[Any]:
        return []  # They are applied to each run.

    def draw(self, renderer: Any) -> None:
        super().draw(self.by_runs(renderer))

    def get_window_extent(self, renderer: Any = None, dpi: float | None = None) -> Bbox:
        return super().get_window_extent(self.by_runs(renderer), dpi)


class _MixedTextArea(TextArea):
    def get_bbox(self, renderer: Any) -> Bbox:
        text = self.get_children()[0]
        assert isinstance(text, _MixedText)
        return super().get_bbox(text.by_runs(renderer))
