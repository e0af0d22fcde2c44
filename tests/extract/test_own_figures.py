"""The project's own figures, built as PDFs and extracted again."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from extract.reading import assert_recovered, measured, read_one

import figrepro

FIGURES = Path(__file__).parents[2] / "figures_data"


@pytest.fixture
def round_trip(tmp_path):
    def run(name):
        figrepro.load(FIGURES / f"{name}.yaml").save(tmp_path / "figure.pdf")
        return pd.read_csv(FIGURES / f"{name}.csv"), read_one(tmp_path / "figure.pdf")

    return run


def by_panel(table, series, x, y):
    return [
        {name: (rows[x], rows[y]) for name, rows in panel.sort_values([x, y]).groupby(series)}
        for _, panel in table.groupby("benchmark", sort=False)
    ]


def test_trends(round_trip):
    table, figure = round_trip("length_accuracy")
    for series in (series for panel in figure.panels for series in panel.series):
        series.rows.sort()
    assert_recovered(figure, *by_panel(table, "model_size", "mean_response_length", "accuracy"))
    assert [panel.name for panel in figure.panels] == list(table["benchmark"].unique())
    assert sum("agrees with" in check for panel in figure.panels for check in panel.checks) == 8


def test_curves_and_their_reference_lines(round_trip):
    table, figure = round_trip("sampling_curves")
    assert_recovered(figure, *by_panel(table.dropna(subset="samples"), "method", "samples", "accuracy"))
    rules = {
        (panel.name, rule.name): panel.axes[1].scale.read(rule.position)
        for panel in figure.panels
        for rule in panel.rules
    }
    assert rules == table[table["samples"].isna()].set_index(["benchmark", "method"])["accuracy"].to_dict()


def test_labelled_points(round_trip):
    table, figure = round_trip("scatter")
    # The axis prints exponents, and the values are what it prints.
    points = {row.model: ([np.log10(row.data_size)], [row.accuracy]) for row in table.itertuples()}
    assert_recovered(figure, points)


def test_stacked_bars(round_trip):
    table, figure = round_trip("stacked_improvement")
    found = {
        (panel.name, row.x, "Policy" in name): row.y
        for panel in figure.panels
        for name, rows in measured(panel).items()
        for row in rows
    }
    expected = {(row.benchmark, row.model, True): row.policy for row in table.itertuples()}
    expected |= {(row.benchmark, row.model, False): row.total - row.policy for row in table.itertuples()}
    assert found == pytest.approx(expected)
