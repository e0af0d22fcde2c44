"""Legends: lines of text, each with a sample of a series to its left."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from figrepro.extract.model.geometry import Rect, X, Y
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
    extent_of,
    grown,
    holes,
    is_neutral,
    moved,
    opened,
    runs,
    window,
)

# In ems: the most between a key and its text, the most between two dashes of a key, and the longest key.
_GAP, _DASH_GAP, _LONGEST = 2.0, 0.65, 5.5
_PALE = 16


class KeyLine(NamedTuple):
    color: Array
    width: float
    dash: str


@dataclass(eq=False)
class Key:
    """A square swatch has a `stamp` too: only the chart can tell it from a marker."""

    phrases: list[Phrase]
    box: Rect
    color: Array
    pixels: Array
    line: KeyLine | None = None
    stamp: Stamp | None = None
    is_swatch: bool = False

    @property
    def name(self) -> str:
        return " ".join(phrase.text for phrase in self.phrases)

    @property
    def whole(self) -> Rect:
        return Rect.union([self.box, *(phrase.box for phrase in self.phrases)])

    def looks_like(self, other: "Key") -> bool:
        stamps = (
            self.stamp.likeness(other.stamp) > ALIKE
            if self.stamp and other.stamp
            else self.stamp is other.stamp
        )
        dashes = (self.line and self.line.dash) == (other.line and other.line.dash)
        return bool(contrast(self.color, other.color) < SAME_COLOR) and stamps and dashes


def find_legends(
    pixels: Array, lettering: Array, phrases: list[Phrase], frames: list[Rect]
) -> list[list[Key]]:
    """The keys of each legend, in its own order. `phrases` are those that no axis has used."""
    level = [phrase for phrase in phrases if phrase.angle == 0]
    keys = [key for phrase in level if (key := _key_before(phrase, pixels, lettering))]
    keys = [
        key
        for key in keys
        if len(
            {
                frame.holds(key.box.centre) == frame.holds(key.phrases[0].box.centre)
                or key.box.gap(frame, Y) > -key.box.height
                for frame in frames
            }
            - {True}
        )
        == 0
    ]
    groups: list[list[Key]] = []
    for key in keys:
        joined = [group for group in groups if any(_in_one_legend(key, other) for other in group)]
        groups = [group for group in groups if group not in joined]
        groups.append([key, *(other for group in joined for other in group)])
    legends = [_in_order(group) for group in groups if _is_legend(group, frames)]
    spare = [phrase for phrase in level if not any(phrase in key.phrases for keys in legends for key in keys)]
    for keys in legends:
        _mend_column(keys, spare, pixels, lettering)
        for key in keys:
            _take_rest_of_name(key, spare)
    return legends


def _key_before(phrase: Phrase, pixels: Array, lettering: Array, span: Rect | None = None) -> Key | None:
    em, text = phrase.size, phrase.box
    middle = text.centre[Y]
    zone = Rect(text.left - (_GAP + _LONGEST) * em, middle - 0.9 * em, text.left - 1, middle + 0.9 * em)
    zone = (zone._replace(left=span.left - 1, right=span.right + 1) if span else zone).within(
        extent_of(pixels)
    )
    if zone.width < 3:
        return None
    rows, columns = window(zone)
    paper = commonest_color(pixels[window(text.grown(2))])
    strength = np.where(lettering[rows, columns], 0, contrast(pixels[rows, columns], paper))
    ink = (strength > INK) | opened(strength > _PALE, disc(0.3 * em + 1))
    # The edge of the legend's box runs through the zone, and the keys above and below reach into it.
    upright = opened(ink, np.ones((round(1.25 * em), 1), np.uint8))
    upright &= ~grown(opened(ink, np.ones((3, round(0.3 * em) + 2), np.uint8)), 1)
    ink &= ~grown(upright, 1)
    central = np.zeros_like(ink)
    for blob in blobs(ink, 2):
        if blob.box.bottom + rows.start < middle + 0.3 * em and blob.box.top + rows.start > middle - 0.3 * em:
            central[window(blob.box)] |= blob.mask
    stretches = runs(central.any(axis=0), _DASH_GAP * em)
    if not stretches:
        return None
    start, stop = stretches[-1]
    unbounded = start == 0 and columns.start > 0 and not span
    past_text = lettering[rows, columns][round(0.5 * em) : -round(0.5 * em), stop + 2 : -3].any()
    if unbounded or past_text or text.left - columns.start - stop > _GAP * em or stop - start > _LONGEST * em:
        return None
    central[:, :start] = central[:, stop:] = False
    heights = np.flatnonzero(central.any(axis=1))
    bottom, top = int(heights[0]), int(heights[-1]) + 1
    if top - bottom >= len(central):
        # Swatches that touch one another make one column. Anything wider is a bar.
        if stop - start > 1.8 * em:
            return None
        bottom, top = round(0.4 * em), len(central) - round(0.4 * em)
        central[:bottom] = central[top:] = False
    if max(stop - start, top - bottom) < 0.25 * em:
        return None
    patch = window(Rect(start, bottom, stop, top).grown(1))
    box = moved(Rect(start, bottom, stop, top), columns.start, rows.start)
    return _described(phrase, box, pixels[rows, columns][patch], central[patch], paper)


def _described(phrase: Phrase, box: Rect, pixels: Array, mask: Array, paper: Array) -> Key:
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
    solid = (strong | holes(strong, max(strong.shape)))[1:-1, 1:-1] | opened(
        mask, disc(0.3 * phrase.size + 1)
    )
    heights = solid.sum(axis=0)
    inked = np.flatnonzero(heights)
    length, tallest = inked[-1] - inked[0] + 1, heights.max()
    thin = float(np.quantile(heights[inked], 0.25))
    swollen = tallest > 1.3 * thin + 1.2
    key = Key([phrase], box, ink_color(pixels[mask], paper), pixels)
    body = solid
    if length > (1.35 if swollen else 2.2) * min(tallest, phrase.size) and thin < 0.55 * phrase.size:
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


def _add_stamp(key: Key, body: Array, solid: Array, paper: Array) -> None:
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
    filled = contrast(filling, paper) > _PALE and (contrast(key.pixels[inner], paper) > _PALE).mean() > 0.7
    key.color = filling if filled or (is_swatch and inner.any()) else ink_color(key.pixels[body], paper)
    key.is_swatch = part.box.width > 1.7 * part.box.height
    if contrast(key.color, paper) > _PALE and not key.is_swatch:
        shares = coverage(key.pixels, key.color, paper)
        # An outline in another colour is no part of the shape that is looked for.
        off_hue = contrast(key.pixels, paper + shares[..., None] * (key.color - paper)) > 2 * INK
        shares = np.where(grown(body, 1) & ~off_hue & (shares < 1.6), shares, 0).clip(0)
        if shares.max() > 0.5:
            key.stamp = Stamp.of(shares)
    if key.stamp and key.line and (solid & ~body).any():
        key.stamp.lift = float(np.median(np.nonzero(solid & ~body)[0]) - np.nonzero(body)[0].mean())


def _in_one_legend(one: Key, other: Key) -> bool:
    first, second = one.phrases[0], other.phrases[0]
    em = max(first.size, second.size)
    if min(first.size, second.size) < 0.6 * em:
        return False
    lined_up = abs(first.box.left - second.box.left) < 0.45 * em and one.box.gap(other.box, X) < 0
    if lined_up and abs(one.box.centre[Y] - other.box.centre[Y]) < 3.6 * em:
        return True
    abreast = abs(one.box.centre[Y] - other.box.centre[Y]) < 0.25 * em
    as_far = abs((first.box.left - one.box.centre[X]) - (second.box.left - other.box.centre[X])) < 0.4 * em
    return abreast and as_far and one.whole.gap(other.whole, X) < 7 * em


def _is_legend(keys: list[Key], frames: list[Rect]) -> bool:
    """Labelled points and the numbers past the ends of bars also have ink to their left."""
    first = keys[0]
    if len(keys) > 1:
        distinct = sum(
            not any(key.looks_like(other) for other in keys[:index]) for index, key in enumerate(keys)
        )
        textured = all(
            np.ptp(key.pixels[2:-2, 2:-2], axis=(0, 1)).max() > 3 * INK
            for key in keys
            if min(key.pixels.shape[:2]) > 4
        )
        worded = any(
            len(key.name) > 1 or not any(frame.holds(key.box.centre) for frame in frames) for key in keys
        )
        sizes = [key.box.width for key in keys]
        if all(re.fullmatch(r"[-−\d.,%]+", key.name) for key in keys) and distinct < len(keys):
            return False
        return worded and (distinct > len(keys) / 2 or (textured and max(sizes) - min(sizes) < 3))
    em = first.phrases[0].size
    outside = not any(frame.grown(em / 2).holds(first.box.centre) for frame in frames)
    level = first.line is not None and first.box.height < 1.1 * em and first.box.width > 1.2 * em
    near = min(frame.distance(first.box) for frame in frames) < 6 * em
    return (
        sum(map(str.isalpha, first.name)) > 1
        and near
        and (level or first.is_swatch or (outside and first.stamp is not None))
    )


def _in_order(keys: list[Key]) -> list[Key]:
    """Down each column in turn."""

    def place(key: Key) -> tuple[float, float]:
        return min(other.box.left for other in keys if other.box.gap(key.box, X) < 0), -key.box.top

    return sorted(keys, key=place)


def _mend_column(keys: list[Key], spare: list[Phrase], pixels: Array, lettering: Array) -> None:
    """Data may run through a legend and spoil a key, but the other keys show where it must be."""
    for phrase in list(spare):
        column = [key for key in keys if abs(key.phrases[0].box.left - phrase.box.left) < 0.3 * phrase.size]
        gaps = [abs(key.box.centre[Y] - phrase.box.centre[Y]) for key in column]
        if column and min(gaps) < 2.2 * phrase.size:
            span = Rect.union(key.box for key in column)
            key = _key_before(phrase, pixels, lettering, span)
            if key and all(key.box.gap(other.box, Y) >= 0 for other in column):
                keys.append(key)
                spare.remove(phrase)
    keys[:] = _in_order(keys)


def _take_rest_of_name(key: Key, spare: list[Phrase]) -> None:
    """A name may go on after a wide space, or on the next line."""
    for phrase in sorted(spare, key=lambda phrase: (-round(phrase.box.top / phrase.size), phrase.box.left)):
        first, last, em = key.phrases[0].box, key.phrases[-1].box, key.phrases[0].size
        beside = (
            abs(phrase.box.centre[Y] - last.centre[Y]) < 0.35 * em
            and 0 < phrase.box.left - last.right < 1.3 * em
        )
        under = (
            abs(phrase.box.left - first.left) < 0.3 * em
            and -0.2 * em < last.bottom - phrase.box.top < 0.55 * em
        )
        if beside or under:
            key.phrases.append(phrase)
            spare.remove(phrase)
