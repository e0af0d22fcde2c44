"""Each statistic as `values` reports it, against SciPy, statsmodels or its definition."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import figrepro
from figrepro.stats import on_frontier

SEEDS = np.random.default_rng(1).normal(10, 2, (4, 6))  # Four steps of six runs.
RUNS = pd.DataFrame([(x, seed, y) for (x, seed), y in np.ndenumerate(SEEDS)], columns=["x", "seed", "y"])
MEAN = SEEDS.mean(axis=1)
SPREADS = {
    "sd": (MEAN - stats.tstd(SEEDS, axis=1), MEAN + stats.tstd(SEEDS, axis=1)),
    "se": (MEAN - stats.sem(SEEDS, axis=1), MEAN + stats.sem(SEEDS, axis=1)),
    "ci95": stats.t.interval(0.95, 5, MEAN, stats.sem(SEEDS, axis=1)),
    "minmax": (SEEDS.min(axis=1), SEEDS.max(axis=1)),
}


def numbers(table, kind="curves", **keys):
    channels = {"category": "x"} if kind == "bars" else {"x": "x"}
    found = figrepro.plot(table, kind=kind, y="y", **channels, **keys).values()
    return {name: rows.value.to_numpy() for name, rows in found.groupby("name")} | {"table": found}


@pytest.mark.parametrize("spread", SPREADS)
@pytest.mark.parametrize(
    ("kind", "key"), [("curves", "band"), ("curves", "errorbars"), ("bars", "errorbars")]
)
def test_spreads(kind, key, spread):
    found = numbers(RUNS, kind, aggregate="mean", **{key: spread})
    assert found["y"] == pytest.approx(MEAN, rel=1e-10)
    assert np.array([found["low"], found["high"]]) == pytest.approx(np.array(SPREADS[spread]), rel=1e-10)
    assert found["n"].tolist() == [6] * 4


@pytest.mark.parametrize("runs", [5, 6])
def test_median(runs):
    assert numbers(RUNS[RUNS.seed < runs], aggregate="median")["y"] == pytest.approx(
        np.median(SEEDS[:, :runs], axis=1)
    )


def test_a_band_is_drawn_where_values_says():
    plot = figrepro.plot(RUNS, kind="curves", x="x", y="y", aggregate="mean", band="minmax")
    outline = plot.draw().axes[0].collections[0].get_paths()[0].vertices
    assert np.unique(outline[:, 1]) == pytest.approx(np.sort(np.ravel(SPREADS["minmax"])))


def test_a_given_error_column():
    found = numbers(pd.DataFrame({"x": [1], "y": [0.3], "e": [0.1]}), band={"error": "e"})
    assert (found["low"].item(), found["high"].item()) == (0.2, 0.4)


def test_a_missing_value_lowers_n_and_is_never_zero():
    with pytest.warns(figrepro.FigreproWarning, match="missing"):
        found = numbers(pd.DataFrame({"x": 1, "y": [2, None, 4]}), aggregate="mean", band="minmax")
    assert [found[name].item() for name in ("y", "low", "high", "n")] == [3, 2, 4, 2]


def test_runs_are_interpolated_only_when_asked_and_never_extrapolated():
    table = pd.DataFrame({"run": list("aaabb"), "x": [0, 10, 20, 0, 15], "y": [0, 10, 40, 2, 5]})
    with pytest.warns(figrepro.FigreproWarning, match="from 1 to 2 runs"):
        pooled = numbers(table, aggregate="mean")
    with pytest.warns(figrepro.FigreproWarning, match="from 1 to 2 runs"):
        aligned = numbers(table, aggregate="mean", runs="run")
    assert (pooled["y"].tolist(), pooled["n"].tolist()) == ([1, 10, 5, 40], [2, 1, 1, 1])
    assert (aligned["y"].tolist(), aligned["n"].tolist()) == ([1, 7, 15, 40], [2, 2, 2, 1])


def test_smoothing_keeps_the_raw_curve_faint_behind_it():
    y = SEEDS.ravel()
    table = pd.DataFrame({"x": range(len(y)), "y": y})
    debiased = [np.average(y[: end + 1], weights=0.8 ** np.arange(end, -1, -1)) for end in range(len(y))]
    assert numbers(table, smooth=0.8)["smoothed"] == pytest.approx(debiased)
    assert numbers(table, smooth={"window": 5})["smoothed"][2:-2] == pytest.approx(
        np.convolve(y, np.ones(5) / 5, "valid")
    )
    raw, smooth = figrepro.plot(table, kind="curves", x="x", y="y", smooth=0.8).draw().axes[0].lines
    assert (raw.get_ydata().tolist(), raw.get_color()[3]) == (y.tolist(), 0.3)
    assert smooth.get_ydata() == pytest.approx(debiased)


@pytest.mark.parametrize("model", ["linear", "log", "power"])
def test_fits_and_their_bands(model):
    x = np.linspace(2, 50, 24)
    y = SEEDS.ravel() * x**0.3
    across = (lambda values: values) if model == "linear" else np.log10
    expected = sm.OLS(np.log10(y) if model == "power" else y, sm.add_constant(across(x))).fit()
    found = numbers(pd.DataFrame({"x": x, "y": y}), "trend", fit={"model": model, "band": True})
    assert [found[name].item() for name in ("intercept", "slope", "r2", "n")] == pytest.approx(
        [*expected.params, expected.rsquared, 24]
    )
    at = found["table"].query("name == 'low'")["at"].astype(float).to_numpy()
    interval = expected.get_prediction(sm.add_constant(across(at))).conf_int().T
    assert np.array([found["low"], found["high"]]) == pytest.approx(
        10**interval if model == "power" else interval
    )


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5)), min_size=1, max_size=20))
def test_the_frontier_is_what_nothing_beats(points):
    beaten = [any(q != p and q[0] >= p[0] and q[1] >= p[1] for q in points) for p in points]
    assert (~on_frontier(*np.array(points, dtype=float).T)).tolist() == beaten


def test_the_frontier_is_in_values():
    table = pd.DataFrame({"x": [1, 2, 3], "y": [5, 4, 9]})
    assert numbers(table, "scatter", pareto="upper left")["pareto"].tolist() == [1, 0, 1]


def test_nothing_is_interpolated_across_a_missing_value():
    table = pd.DataFrame({"run": list("aaabbb"), "x": [0, 1, 2] * 2, "y": [1, None, 100, 1, 2, 3]})
    with pytest.warns(figrepro.FigreproWarning):
        found = numbers(table, aggregate="mean", runs="run")
    assert (found["y"].tolist(), found["n"].tolist()) == ([1, 2, 51.5], [2, 1, 2])
