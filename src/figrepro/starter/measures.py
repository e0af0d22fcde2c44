"""Chooses the columns of numbers to draw, and those that give their spread."""

import re
from collections.abc import Sequence

from figrepro.starter import words
from figrepro.starter.draft import Draft
from figrepro.starter.roles import cell_values, comparable, readable
from figrepro.starter.words import named


def results(draft: Draft, x: str | None = None) -> list[str]:
    """The columns worth drawing, which counters and timings are only if there is nothing else."""
    others = [column for column in draft.roles.measures if column != x]
    kept = [c for c in others if words.progress_rank(c) is None and not words.UPKEEP.search(c)]
    return [c for c in kept if not (draft.roles.dates and words.CALENDAR.fullmatch(c))] or kept or others


def main_result(columns: Sequence[str]) -> str:
    return named(words.SCORE, columns) or columns[0]


def logged_together(draft: Draft, columns: Sequence[str]) -> list[str]:
    """The columns of a log that belong on one axis, such as the training and the validation loss."""
    # A trainer's last row sums up the run, under names of its own.
    columns = [column for column in columns if len(readable(draft.table, column)) > 1] or columns
    for metric in words.METRICS:
        if exact := [column for column in columns if metric.fullmatch(words.quantity(column))]:
            return exact
    for metric in (*words.METRICS, words.SCORE):
        if found := [column for column in columns if metric.search(column)]:
            return comparable(draft.table, found[0], found)
    same = [column for column in columns if words.quantity(column) == words.quantity(columns[0])]
    # Columns such as `adam` and `sgd` are series. Those of a table of weather, with a date, are not.
    if len(same) > 1 or draft.roles.dates or any("/" in column or "(" in column for column in columns):
        return same
    return comparable(draft.table, columns[0], columns)


def spread_of(draft: Draft, y: str) -> dict[str, str] | None:
    """The columns that hold the spread of `y`: `acc_std` for `acc` or `acc_mean`, or just `std`."""

    def find(word: re.Pattern[str]) -> str | None:
        about_y = (
            c
            for c in draft.roles.spreads
            if re.sub(r"(?i)\bci\d*|_ci\d*", "", word.sub("", c)).strip(" _-.()").removeprefix("conf") in y
        )
        return named(word, about_y)

    if (error := find(words.SPREAD)) and (readable(draft.table, error) >= 0).all():
        return {"error": error}
    low, high = find(words.LOW), find(words.HIGH)
    if low and high and not (cell_values(draft.table, low) > cell_values(draft.table, high)).any():
        return {"low": low, "high": high}
    return None
