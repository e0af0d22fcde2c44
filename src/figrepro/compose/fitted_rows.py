"""Which rows a fit is made from."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from figrepro.base.columns import Flags, Labels, Origins
from figrepro.compose.grouping import split
from figrepro.compose.series import Series
from figrepro.spec.fitting import Fitting
from figrepro.stats.frontier import on_frontier
from figrepro.tables.cells import joined

CHOSEN = "chosen"  # The column that is 1 in the rows which the fit's `where` matches.


def with_fitted_flags(members: Sequence[Series], fitting: Fitting) -> list[Series]:
    """Each series with a column `fitted`, 1 or 0, unless every row is. The rows must be in the order of x."""
    if fitting.of == "all" and not fitting.where:
        return list(members)
    if fitting.of == "frontier" and fitting.pooled and members:
        ends = np.cumsum([len(series) for series in members])
        chosen = np.split(_chosen(pooled(members), fitting), ends[:-1])
    else:
        chosen = [_chosen(series, fitting) for series in members]
    # `where` comes second, or the first row past a limit on x would always be on the frontier.
    return [
        series.with_derived(fitted=1.0 * (flags & (series.columns.get(CHOSEN, 1) == 1)))
        for series, flags in zip(members, chosen, strict=True)
    ]


def fitted_rows(series: Series) -> Series:
    return series.take(series["fitted"] == 1) if "fitted" in series.columns else series


def pooled(members: Sequence[Series]) -> Series:
    """Series end to end, as one that has no name."""
    first = members[0]
    provenances: list[Labels] = [series.provenance for series in members if series.provenance]
    return replace(
        first,
        name="",
        columns={key: np.concatenate([series[key] for series in members]) for key in first.columns},
        names={},
        origins=Origins(
            joined([series.origins.files for series in members]),
            np.concatenate([series.origins.lines for series in members]),
        ),
        provenance=joined(provenances) if provenances else None,
    )


def _chosen(series: Series, fitting: Fitting) -> Flags:
    x, y = series["x"], series["y"]
    if fitting.of == "frontier":
        return on_frontier(-x if "left" in fitting.corner else x, -y if "lower" in fitting.corner else y)
    chosen = np.ones(len(series), dtype=bool)
    if fitting.of == "last":
        for _, rows in split(series.names.get("runs", Labels.repeat("", len(series))).codes):
            chosen[rows] = x[rows] == x[rows].max()
    return chosen
