"""Judging a drawn Figure by its pixels and by reading its texts, with none of lint's code."""

import re
from datetime import UTC, datetime

import numpy as np
from matplotlib.colors import to_hex
from matplotlib.text import Text

DPI = 150
UNITS = {"%": 0.01, "K": 1e3, "M": 1e6, "B": 1e9, "T": 1e12}


def faults_of(figure, scene):
    figure.set_dpi(DPI)
    return [
        *struck_labels(figure),
        *false_ticks(figure, scene),
        *missing_names(figure, scene),
        *twins(figure),
    ]


def number_in(text):
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda power: "^" + power[0], re.sub("[${},]", "", text))
    text = text.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻−", "0123456789--"))
    if text[-1] in UNITS:
        return float(text[:-1]) * UNITS[text[-1]]
    factor, _, power = text.rpartition("×")
    base, _, exponent = power.partition("^")
    return float(factor or 1) * float(base) ** int(exponent or 1)


def _is_true_of_time(text, seconds):
    time = datetime.fromtimestamp(seconds, UTC)
    words = {f"{time:%Y}", f"{time:%b}", str(time.day), f"{time:%H:%M}"}
    starts = time.replace(month=1, day=1, hour=0), time.replace(day=1, hour=0), time.replace(hour=0), time
    finest = next(
        index for index, shape in enumerate((r"\d{4}$", "[A-Z]", r"\d+ ", ".")) if re.match(shape, text)
    )
    return set(text.split()) <= words and starts[finest] == time


def _ticks(figure, scene):
    panels = {panel.name: panel for panel in scene.panels}
    for axes in figure.axes:
        is_bar = hasattr(axes, "_colorbar")
        panel = scene.panels[0] if is_bar else panels[axes.get_label()]
        for name, axis in [("color", axes.yaxis)] if is_bar else [("x", axes.xaxis), ("y", axes.yaxis)]:
            texts = [label.get_text() for label in axis.get_majorticklabels()]
            yield panel.scales[name], dict(zip(axis.get_majorticklocs(), texts, strict=True))


def false_ticks(figure, scene):
    for scale, ticks in _ticks(figure, scene):
        for value, text in () if scale.categories else ticks.items():
            if text and not (
                _is_true_of_time(text, value)
                if scale.scale == "time"
                else np.isclose(number_in(text), value, 1e-9, 0)
            ):
                yield f"tick `{text}` at {value}"


def missing_names(figure, scene):
    """Those that no panel shows at their place."""
    axes = list(_ticks(figure, scene))
    shown = {(value, "".join(text.split())) for _, ticks in axes for value, text in ticks.items()}
    for scale, ticks in axes:
        for place, name in enumerate(scale.categories):
            if (place, "".join(name.split())) not in shown or (ticks and place not in ticks):
                yield f"no name for `{name}`"


def twins(figure):
    """Legend entries whose keys are drawn alike."""
    for legend in filter(None, (*figure.legends, *(axes.get_legend() for axes in figure.axes))):
        seen = {}
        for key, text in zip(legend.legend_handles, legend.get_texts(), strict=True):
            if hasattr(key, "get_hatch"):
                look = to_hex(key.get_facecolor(), True), key.get_hatch()
            else:
                look = (
                    to_hex(key.get_color(), True),
                    key.get_marker(),
                    key.get_linestyle(),
                    key.get_markerfacecolor(),
                )
            if seen.setdefault(look, text) is not text:
                yield f"`{seen[look].get_text()}` looks like `{text.get_text()}`"


def _pixels(figure):
    figure.canvas.draw()
    return np.array(figure.canvas.buffer_rgba())[::-1, :, :3].astype(int)


def struck_labels(figure):
    """Labels that have a sharp edge behind their letters, once the letters themselves are taken away."""
    labels = [text for axes in figure.axes for text in axes.texts]
    if not labels:
        return
    with_letters, boxes = _pixels(figure), [text.get_window_extent() for text in labels]
    for text in figure.findobj(Text):
        text.set_color("none")
    bare = _pixels(figure)
    for text, box in zip(labels, boxes, strict=True):
        window = np.s_[max(int(box.y0), 0) : int(box.y1) + 1, max(int(box.x0), 0) : int(box.x1) + 1]
        rows, columns = np.nonzero(np.abs(with_letters[window] - bare[window]).max(axis=2) > 60)
        behind = (
            bare[window][rows.min() + 1 : rows.max(), columns.min() + 1 : columns.max()]
            if len(rows)
            else None
        )
        if behind is None or (behind.size and np.ptp(behind, axis=(0, 1)).max() > 75):
            yield f"a mark behind `{text.get_text()}`"
