"""Combining repeated rows, such as seeds, into a centre and a spread."""

from dataclasses import replace
from typing import Literal

import numpy as np

from figrepro.base.columns import Floats, Integers, difference, without_noise
from figrepro.base.errors import Place, error, warn
from figrepro.compose.grouping import split
from figrepro.compose.series import Series
from figrepro.scene.text import exact
from figrepro.spec.channels import Spread
from figrepro.stats.student import t_quantile

Centre = Literal["mean", "median"]
_AGGREGATE = "Add `aggregate: mean` to combine them, or tell them apart with `series`, `panel` or `where`."


def one_row_each(
    series: Series,
    keys: tuple[str, ...],
    value: str = "y",
    centre: Centre | None = None,
    spread: Spread | None = None,
    remedy: str = _AGGREGATE,
) -> Series:
    """The series in the order of `keys`, with repeated keys combined, or refused if `centre` is None."""
    series = series.sorted_by(*keys, value)
    is_new = np.ones(len(series), dtype=bool)
    is_new[1:] = np.logical_or.reduce([series.key(key)[1:] != series.key(key)[:-1] for key in keys])
    if centre is None or (spread and not spread.of):
        if not is_new.all():
            hint = "A spread given in columns needs one row for each point." if centre else remedy
            raise _repeated(series, int(is_new.argmin()), keys, hint)
        return with_given_spread(series, value)
    return _combined(series, np.flatnonzero(is_new), value, centre, spread)


def check_spread(spread: Spread | None, centre: Centre | None, place: Place) -> None:
    if spread and spread.of and not centre:
        raise error(f"`{spread.of}` is computed from repeated rows", place, "Add `aggregate: mean`.")


def with_given_spread(series: Series, value: str = "y") -> Series:
    """Turn an `error` column into `low` and `high`, and refuse a range that is upside down."""
    if "error" in series.columns:
        low, high = difference(series[value], series["error"]), difference(series[value], -series["error"])
        series = series.with_derived(low=low, high=high)
    if "low" in series.columns and (inverted := series["low"] > series["high"]).any():
        hint = "`low` must not exceed `high`, and an `error` must not be negative."
        raise error(f"the spread of {series} is upside down", series.place(int(inverted.argmax())), hint)
    return series


def _repeated(series: Series, row: int, keys: tuple[str, ...], hint: str) -> Exception:
    at = ", ".join(
        f"`{series.names[key][row]}`" if key in series.names else f"{key} = {exact(series[key][row])}"
        for key in keys
    )
    first, second = sorted((series.place(row - 1), series.place(row)), key=lambda p: (p.file, p.line or 0))
    both = f"lines {first.line} and {second.line}" if first.file == second.file else f"{first} and {second}"
    return error(f"{series} has two rows for {at}: {both}", second, hint)


def _combined(series: Series, starts: Integers, value: str, centre: Centre, spread: Spread | None) -> Series:
    values = series[value]  # In order within each group, with the missing ones last.
    present = ~np.isnan(values)
    n = np.add.reduceat(present, starts, dtype=np.intp)
    with np.errstate(invalid="ignore", divide="ignore"):
        mean = np.add.reduceat(np.where(present, values, 0), starts) / n
        lower, upper = values[starts + np.maximum(n - 1, 0) // 2], values[starts + n // 2]
        middle = mean if centre == "mean" else (lower + upper) / 2
        columns = {value: middle}
        if spread and spread.of == "minmax":
            columns |= {"low": values[starts], "high": np.fmax.reduceat(values, starts)}
        elif spread:
            residuals = np.where(present, values - np.repeat(mean, np.diff(starts, append=len(values))), 0)
            half = _half_width(np.sqrt(np.add.reduceat(residuals**2, starts) / (n - 1)), n, spread.of)
            columns |= {"low": middle - half, "high": middle + half}
    if spread and spread.of != "minmax" and n.max() < 2:
        warn(f"{series} has one row for each point, so no spread", series.place(), "Add more runs.")
    # A mean's noise is that of its largest term, however near zero it comes out.
    scale = np.fmax.reduceat(np.abs(values), starts)
    cleaned = {key: without_noise(column, np.fmax(scale, np.abs(column))) for key, column in columns.items()}
    return series.take(starts).with_derived(**cleaned, n=n.astype(float))


def _half_width(deviation: Floats, n: Integers, measure: str | None) -> Floats:
    half: Floats = np.where(n > 1, deviation, np.nan)
    if measure != "sd":
        half = half / np.sqrt(n)
    if measure == "ci95":
        half = half * t_quantile(n - 1)
    return half


def aligned(series: Series) -> Series:
    """Give each run a value at every x of the series within that run's own range, except across a gap."""
    if not len(series):
        return series
    steps = np.unique(series["x"])
    hint = "Each run needs one row for each x. Check that `runs` names the column of seeds."
    rows, xs, ys = [], [], []
    for _, members in split(series.names["runs"].codes):
        run = one_row_each(series.take(members), ("x",), remedy=hint)
        within = steps[(steps >= run["x"][0]) & (steps <= run["x"][-1])]
        indices = np.arange(len(series))[members]
        rows.append(indices[np.argsort(series["x"][indices])][np.searchsorted(run["x"], within)])
        xs.append(within)
        ys.append(np.interp(within, run["x"], run["y"]))
    widened = series.take(np.concatenate(rows))
    return replace(widened, columns={"x": np.concatenate(xs), "y": np.concatenate(ys)})
