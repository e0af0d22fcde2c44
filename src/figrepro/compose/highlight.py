"""Making some names stand out in what any kind has drawn: they turn bold, and the other marks recede."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

import numpy as np

from figrepro.base.columns import Flags, Floats
from figrepro.base.errors import error, suggest
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet
from figrepro.compose.grouping import names_on
from figrepro.scene import Axis, Entry
from figrepro.scene.colors import tint
from figrepro.scene.marks import Band, BarLabels, Bars, Cells, Line, Mark, Notes, Points, Style
from figrepro.scene.text import emphasised
from figrepro.spec.options import Options, SubfiguresOptions, redefines

_FADED = 0.5
_GREY = "#8c8c8c"
_STRONG_LINE = 2.0
_RAISED = 10  # Layers, which is more than a kind puts between its own marks.
_FRAME = Style(dash="solid", line_width=1.4)


def check_highlight(options: Options | SubfiguresOptions, datasets: Iterable[Dataset]) -> None:
    known = _known(datasets)
    for index, name in enumerate(options.highlight):
        if name not in known:
            hint = suggest(name, filter(None, known), "names") or "Add `series: COLUMN`."
            raise error(f"there is no `{name}` to highlight", options.place("highlight", index), hint)


def with_own_highlight(options: Options, data: Dataset) -> Options:
    """Without the names that only other layers or subfigures have, which a kind might refuse."""
    if not isinstance(options.highlight, tuple):  # An installed kind has its own meaning for the key.
        return options
    known = _known([data])
    return options.model_copy(update={"highlight": tuple(n for n in options.highlight if n in known)})


def _known(datasets: Iterable[Dataset]) -> dict[str, str]:
    groups = (own for data in datasets for key, own in data.aliases.items() if key not in ("panel", "runs"))
    return {alias: name for own in groups for alias, name in own.items()}


def highlighted(sheet: Sheet, options: Options, datasets: Sequence[Dataset], *, is_inherited: bool) -> Sheet:
    """`datasets` are those of all the layers, any of which may have a name. A kind may do this itself."""
    if redefines(type(options), "highlight") or not options.highlight:
        return sheet
    if not is_inherited:
        check_highlight(options, datasets)
    known = _known(datasets)
    names = {known[name] for name in options.highlight if name in known}
    has_series = any(names & set(data.aliases.get("series", {}).values()) for data in datasets)
    has_categories = any(_chosen(axis, names).any() for panel in sheet.panels for axis in (panel.x, panel.y))
    emphasis = _Emphasis(names, has_series, has_categories, by_grey=not any(p.entries for p in sheet.panels))
    return replace(sheet, panels=[emphasis.panel(panel) for panel in sheet.panels])


@dataclass(frozen=True)
class _Emphasis:
    names: Collection[str]
    has_series: bool
    has_categories: bool
    by_grey: bool  # Where no legend gives colour a meaning, the others can do without it.

    def panel(self, panel: Drawing) -> Drawing:
        return replace(
            panel,
            x=self._axis(panel.x),
            y=self._axis(panel.y),
            marks=[part for mark in panel.marks for part in self._parts(mark, panel)],
            entries=[self._entry(entry) for entry in panel.entries],
        )

    def _bold(self, texts: Iterable[str]) -> tuple[str, ...]:
        return tuple(emphasised(text, bold=True) if text in self.names else text for text in texts)

    def _axis(self, axis: Axis) -> Axis:
        return replace(axis, categories=self._bold(axis.categories), groups=self._bold(axis.groups))

    def _entry(self, entry: Entry) -> Entry:
        if entry.series in self.names:
            style = entry.style if entry.patch else _strong(entry.style)
            return replace(entry, label=emphasised(entry.label, bold=True), style=style)
        return replace(entry, style=self._faded(entry.style)) if self.has_series and entry.series else entry

    def _parts(self, mark: Mark, panel: Drawing) -> Iterator[Mark]:
        if isinstance(mark, Notes):
            yield replace(mark, texts=self._bold(mark.texts))
        elif isinstance(mark, Cells):
            yield from (mark, *_frames(_chosen(panel.x, self.names), _chosen(panel.y, self.names)))
        elif mark.series in self.names:
            yield replace(mark, style=_strong(mark.style))
        elif self.has_categories and (places := _places(mark, panel)) is not None:
            axis = panel.x if panel.x.categories else panel.y
            is_chosen, is_gap = np.isin(places, np.flatnonzero(_chosen(axis, self.names))), np.isnan(places)
            for rows, style in ((~is_chosen, self._faded(mark.style)), (is_chosen, _strong(mark.style))):
                if (rows & ~is_gap).any():
                    yield replace(_taken(mark, rows | is_gap), style=style)
        else:
            yield replace(mark, style=self._faded(mark.style)) if self.has_series and mark.series else mark

    def _faded(self, style: Style) -> Style:
        if style.stated & {"color", "opacity"} or style.color == "#ffffff":
            return style
        if self.by_grey and style.color != "#000000":
            style = replace(style, color=_GREY, edge=_GREY if style.edge == style.color else style.edge)
        edge = style.edge and tint(style.edge, (1 + _FADED) / 2)
        return replace(
            style, opacity=round(style.opacity * _FADED, 3), edge=edge, stated=style.stated | {"opacity"}
        )


def _strong(style: Style) -> Style:
    width = style.line_width or (_STRONG_LINE if style.dash != "none" else None)
    return replace(style, line_width=width, layer=style.layer + _RAISED, role=style.role or "highlight")


def _chosen(axis: Axis, names: Collection[str]) -> Flags:
    """Which categories are named, themselves or by their group."""
    levels = zip(names_on(axis), axis.categories, axis.groups or axis.categories, strict=True)
    return np.array([any(name in names for name in own) for own in levels], dtype=bool)


def _places(mark: Mark, panel: Drawing) -> Floats | None:
    """The category of each of a mark's rows, or None if it runs from one category to another."""
    is_level = bool(panel.y.categories)
    if isinstance(mark, Points | Line):
        places = np.round(mark.y if is_level else mark.x)
    elif isinstance(mark, Bars | Band) and mark.horizontal == is_level:
        places = np.round(mark.at)
    elif isinstance(mark, Band):
        places = np.round((mark.low + mark.high) / 2)
    else:
        return None
    return None if isinstance(mark, Line) and (np.abs(np.diff(places)) > 0).any() else places


def _taken(record: Any, rows: Flags) -> Any:
    """A mark, or its labels, with only those rows of each array."""
    changes: dict[str, Any] = {}
    for name, value in ((field.name, getattr(record, field.name)) for field in fields(record)):
        if isinstance(value, np.ndarray):
            changes[name] = value[rows]
        elif isinstance(value, tuple) and all(isinstance(item, BarLabels) for item in value):
            changes[name] = tuple(_taken(item, rows) for item in value)
    return replace(record, **changes)


def _frames(columns: Flags, rows: Flags) -> Iterator[Line]:
    """A frame round each chosen column and row of cells."""
    spans = [(column, column + 1, 0, len(rows)) for column in np.flatnonzero(columns).tolist()]
    spans += [(0, len(columns), row, row + 1) for row in np.flatnonzero(rows).tolist()]
    for left, right, top, bottom in np.array(spans) - 0.5:
        yield Line(
            "", _FRAME, np.array([left, right, right, left, left]), np.array([top, top, bottom, bottom, top])
        )
