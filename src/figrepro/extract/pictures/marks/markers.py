"""The series of markers in one colour."""

from dataclasses import dataclass
from itertools import pairwise
from math import dist

import cv2
import numpy as np

from figrepro.extract.model.geometry import Point, Rect, X
from figrepro.extract.pictures.keys import PictureKey
from figrepro.extract.pictures.marks.choosing import keyed_stamps, own_stamps
from figrepro.extract.pictures.marks.field import Field
from figrepro.extract.pictures.marks.following import dash_of
from figrepro.extract.pictures.marks.stamping import Placed, place_markers
from figrepro.extract.pictures.marks.stamps import Stamp, learn_stamps, line_width
from figrepro.extract.pictures.raster import Array, blobs, closed, grown, opened, window

# A marker shows if no other colour covers more than this share of it.
SHOWN = 0.5
# In sizes of a marker.
_BROAD = 2.5
# The share of a line's ink that its markers and the pieces between them must cover.
_EXPLAINED = 0.85
# In pixels.
_FAINT = 6.5


@dataclass
class Markers:
    stamp: Stamp
    key: PictureKey | None
    placed: list[Placed]
    # The style of the line that joins them, if one does.
    dash: str | None = None

    @property
    def points(self) -> list[Point]:
        return [marker.at for marker in self.placed]


def find_markers(field: Field, paint: int, keys: list[PictureKey], mates: list[int]) -> list[Markers]:
    """`keys` are those of this colour, and `mates` the shades of it that lines are drawn in."""
    shares, covered = field.layer(paint, mates)
    if not keys:
        shares[field.claimed], covered[field.claimed] = 0, True
    # The frame may clip a marker.
    beyond = ~field.ink
    beyond[window(field.box)] = False
    covered |= beyond
    part = _inked_part(shares, field.em)
    if part is None:
        return []
    if keys and not any(key.stamp for key in keys) and mates:
        return []
    learnt = learn_stamps(shares[part], field.em)
    stamps = keyed_stamps(keys, learnt, field, paint) if keys else dict.fromkeys(own_stamps(learnt, field))
    if not stamps:
        return []
    # Within a broad patch of ink, markers would fit anywhere.
    broad = opened(
        shares[part] > 0.5, np.ones((round(_BROAD * max(stamp.size for stamp in stamps)),) * 2, np.uint8)
    )
    shares[part][broad], covered[part][broad] = 0, True
    line = max((key.line.width for key in keys if key.line), default=0) or line_width(shares[part], field.em)
    if line > 0.7 * min(stamp.size for stamp in stamps):
        # Ink as thick as a marker is a clump of them, unless hardly any stand apart.
        apart = sum(stamp.count * stamp.body.sum() for stamp in learnt)
        if apart < 0.1 * (shares > 0.4).sum() and max(stamp.size for stamp in stamps) < 0.5 * field.em:
            return []
        line = 0
    placed = place_markers(
        shares[part], covered[part], list(stamps), _saturation(shares, field, paint, stamps), line
    )
    placed = [one._replace(at=(one.at[X] + part[1].start, one.at[1] + part[0].start)) for one in placed]
    found: list[Markers] = []
    for stamp, key in stamps.items():
        own = sorted((one for one in placed if one.stamp is stamp), key=lambda one: one.at)
        own = [one for one in own if field.box.grown(2 + stamp.size / 4).holds(one.at)]
        series = Markers(stamp, key, _one_at_each_x(own, stamp))
        series.dash = _joining_line(series, shares, covered, field)
        series.placed = series.placed if series.dash else own
        # A swelling that the line does not run straight to is only one of its bends.
        is_bend = key is None and not stamp.alone and not series.dash and not _are_beads(series, stamp)
        is_chance = key is None and stamp.count < 3 and len(own) > 2 * stamp.count + 1
        # Dots hardly wider than their line are found less surely than its corners.
        is_faint = series.dash is not None and len(stamps) == 1 and stamp.size < _FAINT
        steps = np.hypot(*np.diff(np.reshape(series.points, (-1, 2)), axis=0).T)
        is_faint |= (
            not stamp.alone and len(steps) > 20 and np.median(steps) < 1.2 * stamp.size < 0.7 * field.em
        )
        if len(keys) < 2 and not found and _leaves_line_unread(series, shares, field):
            return []
        if any(one.visible > SHOWN for one in own) and not (is_bend or is_chance or is_faint):
            found.append(series)
    return found


def claim_markers(field: Field, series: Markers) -> None:
    for point in series.points:
        if series.stamp.hollow.any():
            field.unknown[window(Rect(*point, *point).grown(0.4 * series.stamp.size))] = True
        field.claim(Rect(*point, *point).grown(0.6 * series.stamp.size + 1.5))
    if series.dash:
        width = series.key.line.width if series.key and series.key.line else series.stamp.size / 3
        field.claimed |= field.stroke(series.points, width + 4)


def _inked_part(shares: Array, em: float) -> tuple[slice, slice] | None:
    x, y, width, height = cv2.boundingRect((shares > 0.4).astype(np.uint8))
    return window(Rect(x, y, x + width, y + height).grown(2 * em)) if width else None


def _saturation(shares: Array, field: Field, paint: int, stamps: dict[Stamp, PictureKey | None]) -> float:
    """Translucent markers are darker where they overlap, though never darker than their ink can be."""
    thick = opened(shares > 0.5, np.ones((3, 3), np.uint8))
    if not thick.any():
        return 1
    single = max(float(stamp.shares.max()) for stamp in stamps)
    deepest = float(np.quantile(cv2.medianBlur(shares, 3)[thick], 0.999))
    tint = field.colors[paint] - field.paper
    room = np.where(tint < 0, field.paper, 255 - field.paper) / np.maximum(np.abs(tint), 1)
    translucent = deepest > 1.15 and deepest > single and room[np.abs(tint).argmax()] > 1.15
    return max(min(1.06 * deepest, room[np.abs(tint).argmax()]), 1.03 * single) if translucent else 1


def _one_at_each_x(placed: list[Placed], stamp: Stamp) -> list[Placed]:
    """Along a line, a marker that barely shows beside a plain one is only the line going by."""
    kept: list[Placed] = []
    for one in sorted(placed, key=lambda one: -one.visible * one.own):
        plain = one.visible > SHOWN and one.own > SHOWN
        if any(dist(one.at, other.at) < 0.4 * stamp.size for other in kept):
            continue
        if plain or all(abs(one.at[X] - other.at[X]) > 0.6 * stamp.size for other in kept):
            kept.append(one)
    return sorted(kept, key=lambda one: one.at)


def _leaves_line_unread(series: Markers, shares: Array, field: Field) -> bool:
    """Where labels or bends spoil many markers, their line is better read by its corners."""
    if not series.dash or series.stamp.alone:
        return False
    ink = shares > 0.5
    spans = (blob.box for blob in blobs(closed(ink, field.em, field.em)))
    one_line = sum(box.width > field.box.width / 4 for box in spans) == 1
    return one_line and field.stroke(series.points, series.stamp.size + 3)[ink].mean() < _EXPLAINED


def _are_beads(series: Markers, stamp: Stamp) -> bool:
    """Markers on a curved or fitted line are much wider than any bend of it."""
    return stamp.size > 7 and len(series.placed) <= 1.5 * stamp.count and stamp.count > 3


def _joining_line(series: Markers, shares: Array, covered: Array, field: Field) -> str | None:
    """The style of the line from each marker to the next, or None if there is none."""
    clear = 0.6 * series.stamp.size + 1
    near = grown(shares > 0.3, 1)
    inked, hidden, joined = [], [], []
    for start, stop in pairwise(np.array(series.points)):
        length = float(np.hypot(*(stop - start)))
        steps = np.arange(clear, length - clear) / length
        xs, ys = (start + steps[:, None] * (stop - start)).T
        unseen = field.sample(covered, xs, ys)
        if (~unseen).sum() > 2:
            joined.append(field.sample(near, xs, ys)[~unseen].mean() > 0.45)
            inked += [*field.sample(shares > 0.3, xs, ys), True] if joined[-1] else []
            hidden += [*unseen, True] if joined[-1] else []
    keyed = series.key.line if series.key else None
    if not joined:
        return keyed.dash if keyed and len(series.placed) > 1 else None
    if np.mean(joined) < (0.5 if keyed else 0.7):
        return None
    return keyed.dash if keyed else dash_of(np.array(inked), np.array(hidden), series.stamp.size / 5)
