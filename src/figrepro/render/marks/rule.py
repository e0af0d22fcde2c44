"""A line across the whole panel, with its label beside it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

import numpy as np

from figrepro.base.columns import Floats
from figrepro.render.geometry import Box, Callout, Label, Projection, View
from figrepro.render.marks.base import Canvas, Needs, Renderer
from figrepro.render.obstacles import spanning, transposed
from figrepro.render.text.typeset import measure, wrap
from figrepro.render.theme import Theme
from figrepro.scene.marks import Rule


class RuleRenderer(Renderer[Rule]):
    @property
    def depth(self) -> float:
        return 1.8

    @property
    def needs(self) -> Needs:
        return Needs(callouts=bool(self.mark.label))

    def extent(self) -> Mapping[str, Iterable[Floats]]:
        return {self.mark.axis: [np.array([self.mark.value])]}

    def obstacles(self, view: View) -> Iterator[Floats]:
        is_level = self.mark.axis == "y"
        place, along = view.oriented(is_level)
        at = place([self.mark.value])
        box = spanning(
            at, np.zeros(1), at, np.array([along.length]), view.theme.line_width(self.mark.style) / 2
        )
        yield transposed(box, is_level)

    def unlabelled(self) -> Rule:
        return replace(self.mark, label="")

    def callouts(self, view: View, taken: Floats) -> Iterator[Callout]:
        if self.mark.label:
            yield Callout(list(_beside_rule(self.mark, view.x, view.y, view.theme)))

    def draw(self, canvas: Canvas) -> None:
        across = canvas.axes.axhline if self.mark.axis == "y" else canvas.axes.axvline
        across(self.mark.value, **canvas.brush.line(self.mark.style), **canvas.common)


def _beside_rule(rule: Rule, x: Projection, y: Projection, theme: Theme) -> Iterator[Label]:
    upright = rule.axis == "x"
    place, along = (x, y) if upright else (y, x)
    text = wrap(rule.label, along.length - theme.small, theme.small, theme.typeface)
    length, depth = measure(text, theme.small, theme.typeface)
    for share in (1, 0, 0.75, 0.25, 0.5):
        for side in (1, -1):
            middle = length / 2 + 3 + share * (along.length - length - 6)
            offset = float(np.clip(place(rule.value), 0, place.length)) + side * (depth / 2 + 1.5)
            box = (
                Box.around(offset, middle, depth, length)
                if upright
                else Box.around(middle, offset, length, depth)
            )
            yield Label(text, box, rule.style.color, turned=upright)
