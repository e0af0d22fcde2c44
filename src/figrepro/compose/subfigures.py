"""Placing the panels of several charts in one grid."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from figrepro.base.errors import error
from figrepro.compose.facets import tagged
from figrepro.compose.panels import Composed
from figrepro.scene import Arrangement, Cell, Inset, Legend, Look, Panel, Subfigure
from figrepro.scene.text import join
from figrepro.spec.composition import SubfigureKeys
from figrepro.spec.options import SubfiguresOptions

_MOST_IN_A_ROW = 3  # Of subfigures, unless the spec says.
_PANELS_IN_A_ROW = 4


class Part(NamedTuple):
    keys: SubfigureKeys
    tag: str  # Empty if it is itself made of subfigures.
    title: str
    look: Look
    composed: Composed


class _Area(NamedTuple):
    """Exact fractions, so that the edges of different subfigures' panels coincide."""

    left: Fraction
    right: Fraction
    top: Fraction
    bottom: Fraction

    @classmethod
    def of(cls, cell: Cell, across: Sequence[Fraction], down: Sequence[Fraction]) -> "_Area":
        row, column, rows, columns = cell
        return cls(across[column], across[column + columns], down[row], down[row + rows])


def side_by_side(
    options: SubfiguresOptions, parts: Sequence[Part], look: Look
) -> tuple[list[Panel], Arrangement]:
    """Every subfigure's panels, in the cells of one grid. `look` is the figure's."""
    columns = (
        options.columns or len(options.widths) or _columns_for([part.keys.span.columns for part in parts])
    )
    cells = _cells(options, parts, columns)
    rows = max(cell.row + cell.rows for cell in cells)
    for key, weights, size in (("widths", options.widths, columns), ("heights", options.heights, rows)):
        if weights and len(weights) != size:
            message = f"`{key}` lists {len(weights)}, but there are {size}"
            raise error(message, options.place(key), "Give one for each.")
    inner = [
        _inner_cells(part.composed, max(_PANELS_IN_A_ROW * cell.columns // columns, 1))
        for part, cell in zip(parts, cells, strict=True)
    ]
    across, down = (
        _edges(options.widths or _even_widths(cells, inner, columns)),
        _edges(options.heights or [1] * rows),
    )
    areas: dict[str, tuple[Panel, _Area | None]] = {}
    for index, (part, cell, among) in enumerate(zip(parts, cells, inner, strict=True)):
        own = iter(_areas(_Area.of(cell, across, down), among, part.composed.arrangement))
        for panel in _as_subfigure(part, options.tags, look):
            if panel.name in areas:
                place = options.place("subfigures", index)
                raise error(f"two subfigures are named `{panel.name}`", place, "Give one a `name`.")
            areas[panel.name] = panel, None if isinstance(panel.place, Inset) else next(own)
    is_weighted = bool(options.heights) or any(part.composed.arrangement.heights for part in parts)
    return _in_cells(list(areas.values()), options.share, is_weighted)


def _columns_for(spans: Sequence[int]) -> int:
    """Rows are kept even: four make 2 + 2, not 3 + 1."""
    return max(*spans, math.ceil(sum(spans) / math.ceil(sum(spans) / _MOST_IN_A_ROW)))


def _even_widths(cells: Sequence[Cell], inner: Sequence[Sequence[Cell]], columns: int) -> list[int]:
    """For each column, the most panels that stand side by side in it, so that panels come out alike."""
    widths = [1] * columns
    for cell, among in zip(cells, inner, strict=True):
        if cell.columns == 1:
            widths[cell.column] = max(widths[cell.column], len({own.column for own in among}))
    return widths


def _cells(options: SubfiguresOptions, parts: Sequence[Part], columns: int) -> list[Cell]:
    """Each in the first cell, in reading order, from which its span is free."""
    taken: set[tuple[int, int]] = set()
    cells = []
    for index, span in enumerate(part.keys.span for part in parts):
        if span.columns > columns:
            raise error(
                f"it spans {span.columns} columns of {columns}",
                options.place("subfigures", index, "span"),
                "Raise `columns`.",
            )
        for row, column in (divmod(number, columns) for number in count()):
            covered = {
                (row + down, column + along) for down in range(span.rows) for along in range(span.columns)
            }
            if column + span.columns <= columns and not covered & taken:
                taken |= covered
                cells.append(Cell(row, column, span.rows, span.columns))
                break
    return cells


def _inner_cells(composed: Composed, most_columns: int) -> list[Cell]:
    """The cells of a subfigure's panels within it."""
    places = [panel.place for panel in composed.panels if not isinstance(panel.place, Inset)]
    rows = math.ceil(len(places) / (composed.arrangement.columns or most_columns))
    columns = min(composed.arrangement.columns or math.ceil(len(places) / rows), len(places))
    return [place or Cell(*divmod(index, columns)) for index, place in enumerate(places)]


def _edges(
    weights: Sequence[float], start: Fraction = Fraction(0), end: Fraction | None = None
) -> list[Fraction]:
    """From `start` to `end`, or else in the weights' own units."""
    sums = list(
        accumulate((Fraction(weight).limit_denominator(1000) for weight in weights), initial=Fraction(0))
    )
    return sums if end is None else [start + (end - start) * so_far / sums[-1] for so_far in sums]


def _areas(outer: _Area, cells: Sequence[Cell], arrangement: Arrangement) -> list[_Area]:
    across = _edges(
        arrangement.widths or [1] * max(cell.column + cell.columns for cell in cells), outer.left, outer.right
    )
    down = _edges(
        arrangement.heights or [1] * max(cell.row + cell.rows for cell in cells), outer.top, outer.bottom
    )
    return [_Area.of(cell, across, down) for cell in cells]


def _in_cells(
    areas: Sequence[tuple[Panel, _Area | None]], share: str, is_weighted: bool
) -> tuple[list[Panel], Arrangement]:
    """The coarsest grid that has a line at every edge."""
    across = sorted({edge for _, area in areas if area for edge in (area.left, area.right)})
    down = sorted({edge for _, area in areas if area for edge in (area.top, area.bottom)})
    panels = []
    for panel, area in areas:
        if area:
            row, column = down.index(area.top), across.index(area.left)
            panel = replace(
                panel,
                place=Cell(row, column, down.index(area.bottom) - row, across.index(area.right) - column),
            )
        panels.append(panel)
    widths, heights = (
        tuple(round(float(end - start), 9) for start, end in pairwise(edges)) for edges in (across, down)
    )
    has_row_spans = any(isinstance(panel.place, Cell) and panel.place.rows > 1 for panel in panels)
    return panels, Arrangement(
        share=share, widths=widths, heights=heights if is_weighted or has_row_spans else ()
    )


def _as_subfigure(part: Part, is_tagged: bool, look: Look) -> list[Panel]:
    """A chart's panels, named after it, with its tag, title and legend on the first."""
    composed = part.composed
    if not (tag := part.tag):
        return [
            replace(panel, look=panel.look or (None if part.look == look else part.look))
            for panel in composed.panels
        ]
    name = part.keys.name or tag
    legend = (
        composed.legend
        if composed.legend.position != "auto" or composed.legend.at or composed.legend.frame
        else Legend()
    )
    subfigure = Subfigure(name, legend, composed.arrangement)

    def within(inner: str) -> str:
        return f"{name} / {inner}" if inner else name

    panels = []
    for index, panel in enumerate(composed.panels):
        aliases = tuple(dict.fromkeys(filter(None, (name, tag, part.title, panel.name, *panel.aliases))))
        panel = replace(
            panel,
            name=within(panel.name),
            aliases=aliases,
            look=panel.look or (None if part.look == look else part.look),
        )
        if isinstance(panel.place, Inset):
            panel = replace(
                panel,
                place=replace(panel.place, parent=within(panel.place.parent)),
                aliases=composed.panels[index].aliases,
            )
        else:
            title = panel.title
            if index == 0:
                title = join(part.title, ": ", title) if part.title and title else part.title or title
                title = tagged(title, tag) if is_tagged else title
            panel = replace(panel, title=title, subfigure=subfigure)
        panels.append(panel)
    return panels
