"""Following the lines that stand by a sequence of labels: its spine, its grid, or the edge of a panel."""

from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from figrepro.extract.model.geometry import Rect, X, Y
from figrepro.extract.pictures.frames.sequences import Sequence
from figrepro.extract.pictures.raster import (
    INK,
    Array,
    closed,
    commonest_color,
    contrast,
    opened,
    runs,
    window,
)

# The contrast of the faintest grid line or panel.
FAINT = 8
# In ems: the farthest that a spine stands from its labels, and the least size of a frame.
_REACH, SMALLEST = 3, 3.5


class PictureInk:
    """A picture with its text known."""

    def __init__(self, pixels: Array, lettering: Array, em: float) -> None:
        # Text that touches a spine must not break it.
        ink, length = contrast(pixels, commonest_color(pixels)) > 3 * INK, round(4 * em)
        ruled = opened(ink, np.ones((1, length), np.uint8)) | opened(ink, np.ones((length, 1), np.uint8))
        self.pixels, self.lettering = (
            pixels,
            lettering & ~(ruled & ~opened(ink, np.ones((round(em / 2) + 1,) * 2, np.uint8))),
        )
        self._strengths: dict[tuple[int, ...], Array] = {}

    @cached_property
    def paper(self) -> Array:
        return commonest_color(self.pixels)

    def paper_at(self, box: Rect) -> Array:
        return commonest_color(self.pixels[window(box.grown(2))])

    def strength(self, paper: Array, direction: int = Y) -> Array:
        """The contrast of all but the text, indexed first along this direction and then across it."""
        key = tuple(np.rint(paper / 4).astype(int))
        if key not in self._strengths:
            self._strengths[key] = np.where(self.lettering, 0, contrast(self.pixels, paper)).astype(np.uint8)
        return self._strengths[key] if direction == Y else self._strengths[key].T


class Seed(NamedTuple):
    """What one axis shows of its frame. `outward` is −1 if the labels are below or left of it."""

    sequence: Sequence
    outward: int
    low: float
    high: float
    near: float
    far: float | None
    spined: bool

    @property
    def box(self) -> Rect:
        near, far = sorted((self.near, self.near if self.far is None else self.far))
        if self.sequence.direction == X:
            return Rect(self.low, near, self.high, far)
        return Rect(near, self.low, far, self.high)


def probe(canvas: PictureInk, sequence: Sequence, outward: int) -> Seed:
    direction, em = sequence.direction, sequence.em
    view = canvas.strength(canvas.paper_at(sequence.box), direction)
    depth = view.shape[1]
    # From here on the labels are on the left, whichever side they are really on.
    edges = [number.phrase.box for number in sequence.numbers]
    if outward < 0:
        start = float(np.median([box.high(1 - direction) for box in edges]))
    else:
        view, start = view[:, ::-1], depth - float(np.median([box.low(1 - direction) for box in edges]))
    low, high = sequence.positions[0], sequence.positions[-1]
    spine = _spine(view, low, high, start, em)
    near, low, high = spine or (start + 0.4 * em, low, high)
    near_grid, far = _across(view, (low, high), near, sequence.positions, em)
    near = near if spine else near_grid
    if outward > 0:
        near, far = depth - near, None if far is None else depth - far
    return Seed(sequence, outward, low, high, near, far, spine is not None)


def _spine(
    view: Array, low: float, high: float, start: float, em: float
) -> tuple[float, float, float] | None:
    """Where the first line or edge past the labels is, and its two ends."""
    first = round(start)
    zone = view[:, first : first + round(_REACH * em)]
    # A label may stand a little past the end of its spine, and a white grid cuts a grey panel.
    span = zone[round(low + 0.4 * em) : round(high - 0.4 * em)]
    if not span.size:
        return None
    profile = np.quantile(span, 0.15, axis=0)
    if not (profile > FAINT).any():
        return None
    begin = int(np.argmax(profile > FAINT))
    # JPEG rings a dark line with faint ones.
    ahead = profile[begin : begin + max(round(0.4 * em), 6)]
    begin += int(np.argmax(ahead > ahead.max() / 4))
    line = profile[begin : begin + max(round(0.3 * em), 4)].astype(float)
    peak = begin + int(line.argmax())
    weights = (line - line[-1]).clip(0)
    is_line = weights.max() > line.max() / 4
    centre = begin + (float(weights @ np.arange(len(line)) / weights.sum()) + 0.5 if is_line else 0)
    inked = zone[:, peak if is_line else min(begin + 1, zone.shape[1] - 1)] > max(
        FAINT, profile[peak] * (0.33 if is_line else 0.6)
    )
    stretches = runs(inked, 1 if is_line else max(0.25 * em, 2))
    ends = [(a, b) for a, b in stretches if a < high - 0.4 * em and b > low + 0.4 * em]
    if not ends or (len(ends) > 1 and high - low > 0 and _has_wide_gap(ends, em)):
        return None
    half = float(weights.sum() / weights.max()) / 2 if is_line else 0
    return first + centre, ends[0][0] + half, ends[-1][1] - half


def _has_wide_gap(stretches: list[tuple[int, int]], em: float) -> bool:
    return any(after[0] - before[1] > 0.6 * em for before, after in pairwise(stretches))


def _across(
    view: Array, span: tuple[float, float], near: float, ticks: list[float], em: float
) -> tuple[float, float | None]:
    """Where the lines that leave the axis at right angles begin, and where they end."""
    first_row, first = max(round(span[0] - 1.2 * em), 0), max(round(near - 0.3 * em), 0)
    zone = view[first_row : round(span[1] + 0.3 * em) + 1, first:] > FAINT
    if not zone.size:
        return near, None
    # The border of a whole chart runs on past the labels.
    behind = view[first_row : first_row + len(zone), max(round(near - 2 * em), 0) : first] > FAINT
    if behind.shape[1] > em:
        zone[behind.all(axis=1)] = False

    def stretch(row: ArrayLike, gap: float) -> tuple[int, int]:
        begun = (run for run in runs(row, gap) if run[0] < 2 * em)
        return max(begun, key=lambda run: run[1] - run[0], default=(0, 0))

    # A white grid cuts a grey panel, but two panels are farther apart than that.
    bridged = closed(zone, min(0.2 * em, 4), 0)
    solid = max((stretch(row, 0) for row in bridged[bridged[:, : round(2 * em)].any(axis=1)]), default=(0, 0),
                key=lambda run: run[1])  # fmt: skip
    bands = (
        zone[max(round(at - first_row - 0.3 * em), 0) : round(at - first_row + 0.3 * em)] for at in ticks
    )
    dashed = sorted((stretch(band.any(axis=0), 0.55 * em) for band in bands), key=lambda run: run[1])
    usual = dashed[len(dashed) // 2]
    begin, end = usual if solid[1] < 0.7 * usual[1] else solid
    return (first + begin, first + end - 0.5) if end - begin > SMALLEST * em else (near, None)
