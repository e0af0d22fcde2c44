"""A figure in words, for readers who cannot see it."""

from collections.abc import Iterator

import numpy as np

from figrepro.base.errors import listing
from figrepro.scene import Panel, Scene
from figrepro.scene.text import format_number, pieces

_MOST_PANELS = 6
_MAIN_NUMBERS = ("total", "value", "smoothed", "y")


def headline(scene: Scene) -> str:
    first = scene.panels[0]
    opening = f"{scene.kind.capitalize()} chart"
    if scene.title:
        opening += f' titled "{_plain(scene.title)}"'
    x, y = _plain(first.x.label), _plain(first.y.label)
    if first.color:
        opening += f" of {_plain(first.color.label) or 'values'} by {x or 'column'} and {y or 'row'}"
    elif first.x.categories or first.y.categories:
        names, measure = (first.x.categories, y) if first.x.categories else (first.y.categories, x)
        opening += f" of {measure or 'values'} for {listing(map(_plain, names), 6)}"
    else:
        opening += f" of {y or 'y'} against {x or 'x'}"
    return opening + (f", in {len(scene.panels)} panels" if len(scene.panels) > 1 else "")


def alt_text(scene: Scene) -> str:
    sentences = [headline(scene)]
    if named := [_plain(name) for name in scene.series if name]:
        sentences.append(f"Series: {listing(named, 8)}")
    for panel in scene.panels[:_MOST_PANELS]:
        if facts := "; ".join(_facts(panel)):
            sentences.append(f"{_plain(panel.name)}: {facts}" if panel.name else facts[0].upper() + facts[1:])
    return ". ".join(sentences) + "."


def _plain(text: str) -> str:
    return " ".join(
        "".join(run.replace("\\", "") if is_math else run for run, is_math in pieces(text)).split()
    )


def _facts(panel: Panel) -> Iterator[str]:
    names = [name for block in panel.numbers for name in block.columns]
    main = next((name for name in (*_MAIN_NUMBERS, *names) if name in names), "")
    extremes = [
        (float(block.columns[main][row]), block, int(row))
        for block in panel.numbers
        if main in block.columns and not np.isnan(block.columns[main]).all()
        for row in (np.nanargmin(block.columns[main]), np.nanargmax(block.columns[main]))
    ]
    for word, choose in (("highest", max), ("lowest", min)) if extremes else ():
        value, block, row = choose(extremes, key=lambda extreme: extreme[0])
        at = f"at {format_number(block.columns['x'][row])}" if block.at is None else _plain(block.at[row])
        whose = ", ".join(dict.fromkeys(filter(None, (_plain(block.series), at))))
        yield f"{word} {format_number(value)}" + (f" ({whose})" if whose else "")
    for block in [block for block in panel.numbers if "slope" in block.columns][:4]:
        stated = "" if "slope" in block.derived else "stated "
        slope = format_number(block.columns["slope"][0], ".3g")
        yield f"{_plain(block.series)} {stated}slope {slope}".lstrip()
