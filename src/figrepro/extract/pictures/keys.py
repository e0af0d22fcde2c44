"""What a legend's key shows: a colour, and perhaps a line and a marker."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from figrepro.extract.model.geometry import Rect, X
from figrepro.extract.pictures.marks.following import dash_of
from figrepro.extract.pictures.marks.palette import SAME_COLOR, coverage, ink_color
from figrepro.extract.pictures.marks.stamps import ALIKE, Stamp
from figrepro.extract.pictures.ocr.phrases import Phrase
from figrepro.extract.pictures.raster import (
    INK,
    Array,
    blobs,
    colorfulness,
    commonest_color,
    contrast,
    disc,
    grown,
    holes,
    is_neutral,
    opened,
    window,
)

# The contrast of the palest fill.
PALE = 16


class KeyLine(NamedTuple):
    color: Array
    width: float
    dash: str


@dataclass(eq=False)
class PictureKey:
    """A square swatch has a `stamp` too: only the chart can tell it from a marker."""

    name: str
    em: float
    box: Rect
    color: Array
    pixels: Array
    line: KeyLine | None = None
    stamp: Stamp | None = None
    is_swatch: bool = False
    # The text of its name, where that was read from pixels.
    phrases: list[Phrase] = field(default_factory=list)

    @property
    def whole(self) -> Rect:
        return Rect.union([self.box, *(phrase.box for phrase in self.phrases)])

    def looks_like(self, other: "PictureKey") -> bool:
        stamps = (
            self.stamp.likeness(other.stamp) > (1 + ALIKE) / 2
            if self.stamp and other.stamp
            else self.stamp is other.stamp
        )
        dashes = (self.line and self.line.dash) == (other.line and other.line.dash)
        return bool(contrast(self.color, other.color) < SAME_COLOR) and stamps and dashes


def describe_key(name: str, em: float, box: Rect, pixels: Array, mask: Array, paper: Array) -> PictureKey:
    ground = commonest_color(pixels[mask])
    on_ground = mask & (contrast(pixels, ground) > 1.5 * INK)
    if np.ptp(ground) < 6 and contrast(ground, paper) < INK and mask.mean() > 0.6 and on_ground.sum() > 8:
        # ggplot2 draws each key on a grey square.
        paper, mask = ground, on_ground & (contrast(pixels, paper) > INK)
    if not is_neutral(ink_color(pixels[mask], paper)):
        # A spreadsheet gives its keys a shadow.
        mask = mask & ~((colorfulness(pixels) < INK) & (contrast(pixels, paper) < 4 * INK))
    strength = contrast(pixels, paper) * mask
    strong = np.pad(strength > min(0.4 * strength.max(), 2 * INK), 1)
    solid = (strong | holes(strong, max(strong.shape)))[1:-1, 1:-1] | opened(mask, disc(0.3 * em + 1))
    heights = solid.sum(axis=0)
    inked = np.flatnonzero(heights)
    length, tallest = inked[-1] - inked[0] + 1, heights.max()
    thin = float(np.quantile(heights[inked], 0.25))
    swollen = tallest > 1.3 * thin + 1.2
    key = PictureKey(name, em, box, ink_color(pixels[mask], paper), pixels)
    body = solid
    if length > (1.35 if swollen else 2.2) * min(tallest, em) and thin < 0.55 * em:
        thick = heights > thin + 1 if swollen else np.zeros(len(heights), bool)
        bare = mask & ~grown(thick[None], 1)
        color = ink_color(pixels[bare if bare.any() else mask], paper)
        seen = slice(inked[0], inked[-1] + 1)
        shares = coverage(pixels, color, paper).clip(0, 1) * bare
        dash = dash_of(shares.max(axis=0)[seen] > 0.55, grown(thick[None], 1)[0, seen], thin)
        key.line = KeyLine(color, max(float(np.median(shares.sum(axis=0)[inked][~thick[inked]])), 1), dash)
        body = solid & thick
    if body.any():
        _add_stamp(key, body, solid, paper)
    elif key.line:
        key.color = key.line.color
    return key


def _add_stamp(key: PictureKey, body: Array, solid: Array, paper: Array) -> None:
    middle = body.shape[1] / 2
    # An older key repeats its marker, and that of an error bar has a stem through it.
    part = min(blobs(body), key=lambda blob: abs(blob.box.centre[X] - middle) - blob.area)
    body = np.zeros_like(body)
    body[window(part.box)] = part.mask
    core = opened(body, disc(0.45 * min(part.box.width, part.box.height)))
    if core.any() and part.box.height > 1.5 * np.ptp(np.nonzero(core)[0]) + 4:
        body &= grown(core, 1)
    inner = ~grown(~np.pad(body, 1), max(0.18 * min(part.box.width, part.box.height), 1))[1:-1, 1:-1]
    filling = commonest_color(key.pixels[inner]) if inner.any() else paper
    is_swatch = part.box.width > 1.4 * part.box.height
    filled = contrast(filling, paper) > PALE and (contrast(key.pixels[inner], paper) > PALE).mean() > 0.7
    key.color = filling if filled or (is_swatch and inner.any()) else ink_color(key.pixels[body], paper)
    key.is_swatch = part.box.width > 1.7 * part.box.height
    if contrast(key.color, paper) > PALE and not key.is_swatch:
        shares = coverage(key.pixels, key.color, paper)
        # An outline in another colour is no part of the shape that is looked for.
        off_hue = contrast(key.pixels, paper + shares[..., None] * (key.color - paper)) > 2 * INK
        shares = np.where(grown(body, 1) & ~off_hue & (shares < 1.6), shares, 0).clip(0)
        if shares.max() > 0.5:
            key.stamp = Stamp.of(shares)
    if key.stamp and key.line and (solid & ~body).any():
        key.stamp.lift = float(np.median(np.nonzero(solid & ~body)[0]) - np.nonzero(body)[0].mean())
