"""Fitted curves against SciPy, statsmodels and NumPy, and what is drawn and listed of them."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
from scipy import optimize, stats
from support import draw, error_of, load, warnings_of

import figrepro
from figrepro.scene.marks import Band, Extension, Line, Points
from figrepro.stats.fits import Method
from figrepro.stats.fits.solving import NoFitError

pytestmark = pytest.mark.usefixtures("folder")

NOISE = np.random.default_rng(3).normal(size=40)
X = np.geomspace(2, 500, 40)
FLOORED = (1.7 + 4 * X**-0.4) * 10 ** (0.004 * NOISE)
WILD = np.where(np.arange(40) % 9 == 4, 30, 0) + 1 + 0.05 * X + NOISE
TREND = "kind: trend\nx: x\ny: y\n"
LINE = "x,y\n1,3\n2,5\n3,7\n4,9\n"
# Three runs, each of which ends lowest at its own x, on y = 64 / x.
RUNS = "run,x,y\na,1,90\na,2,32\nb,2,80\nb,4,16\nc,4,70\nc,6,40\nc,8,8\n"


def results(x, y, **fit):
    found = figrepro.plot(pd.DataFrame({"x": x, "y": y}), kind="trend", x="x", y="y", fit=fit).values()
    derived = found[found.provenance == "derived"]
    return {name: rows.value.to_numpy().squeeze() for name, rows in derived.groupby("name")}


def blocks(figure):
    return {block.part: block for _, block in figure.scene.numbers()}


def summary(spec, data):
    return {name: column.item() for name, column in blocks(load(spec, data))["fit"].columns.items()}


def marks(spec, data, kind):
    return [mark for mark in load(spec, data).scene.panels[0].marks if type(mark) is kind]


@pytest.mark.parametrize("degree", [2, 3, 5])
def test_a_polynomial_and_its_interval(degree):
    x = np.linspace(-3, 8, 40)
    y = x**2 - 3 * x + NOISE
    expected = sm.OLS(y, np.vander(x, degree + 1, increasing=True)).fit()
    found = results(x, y, model="polynomial", degree=degree, predict=10)
    assert [found[f"c{order}"] for order in range(degree + 1)] == pytest.approx(expected.params, rel=1e-7)
    assert found["r2"] == pytest.approx(expected.rsquared)
    at_ten = expected.get_prediction(np.vander([10], degree + 1, increasing=True))
    assert found["predicted"] == pytest.approx(at_ten.predicted_mean[0])
    assert [found["predicted_low"], found["predicted_high"]] == pytest.approx(at_ten.conf_int()[0])


def test_the_vertex_of_a_parabola_in_log_x_is_in_the_units_of_the_axes():
    x = np.geomspace(1e9, 1e12, 9)
    found = results(x, 2.5 + 0.1 * np.log10(x / 4e10) ** 2, model="log", degree=2)
    assert (found["vertex_x"], found["vertex_y"], found["c2"]) == pytest.approx((4e10, 2.5, 0.1), rel=1e-9)


def test_a_coefficient_that_should_be_zero_is_zero_and_a_line_has_no_vertex():
    x = np.arange(1.0, 8) / 3
    assert [results(x, x**2, model="polynomial")[name] for name in ("c0", "c1", "vertex_x")] == [0, 0, 0]
    assert "vertex_x" not in results(x, 2 * x, model="polynomial")


@pytest.mark.parametrize("degree", [1, 2])
def test_a_robust_fit_is_hubers(degree):
    design = np.vander(X, degree + 1, increasing=True)
    expected = sm.RLM(WILD, design, sm.robust.norms.HuberT()).fit(maxiter=500, tol=1e-14, conv="coefs")
    found = results(X, WILD, degree=degree, robust=True, predict=1)
    names = ("intercept", "slope") if degree == 1 else ("c0", "c1", "c2")
    assert [found[name] for name in names] == pytest.approx(expected.params, rel=1e-7)
    half = stats.t.ppf(0.975, 39 - degree) * np.sqrt(expected.cov_params().sum())
    assert found["predicted_high"] - found["predicted"] == pytest.approx(half, rel=1e-6)


def test_a_robust_fit_of_points_that_are_exact_but_for_one():
    y = np.where(np.arange(20) == 7, 99, 2 * np.arange(20.0) + 1)
    found = results(np.arange(20), y, robust=True)
    assert (found["slope"], found["intercept"]) == pytest.approx((2, 1), rel=1e-11)


def test_an_exponential_gives_its_doubling():
    found = results([0, 3, 6, 9], [5, 10, 20, 40], model="exponential")
    assert (found["doubling"], found["coefficient"]) == pytest.approx((3, 5))


def test_a_power_law_with_a_floor():
    def law(x, floor, coefficient, slope):
        return np.log10(floor + coefficient * x**slope)

    expected, covariance = optimize.curve_fit(law, X, np.log10(FLOORED), (1, 1, -0.5), xtol=1e-14, ftol=1e-14)
    found = results(X, FLOORED, model="power", floor=True, predict=1)
    assert [found[name] for name in ("floor", "coefficient", "slope")] == pytest.approx(expected, rel=1e-6)
    gradient = np.array([1, 1, 0]) / (expected[:2].sum() * np.log(10))
    half = stats.t.ppf(0.975, 37) * np.sqrt(gradient @ covariance @ gradient)
    assert np.log10(found["predicted_high"] / found["predicted"]) == pytest.approx(half, rel=1e-4)


@pytest.mark.parametrize(
    ("floor", "coefficient", "slope"), [(1.69, 1070, -0.154), (0.9, -300, -0.16), (0, 50, -0.05)]
)
def test_a_floor_or_a_ceiling_is_found_at_the_scale_of_flops(floor, coefficient, slope):
    x = np.geomspace(1e18, 1e23, 12)
    found = Method("power", has_floor=True).fit(x, floor + coefficient * x**slope).results()
    assert (found["floor"], found["coefficient"], found["slope"]) == pytest.approx(
        (floor, coefficient, slope)
    )


@pytest.mark.parametrize(
    ("method", "y"),
    [
        (Method("power", has_floor=True), FLOORED),
        (Method("power", has_floor=True, is_robust=True), FLOORED),
        (Method(is_robust=True), WILD),
        (Method("log", degree=4), FLOORED),
    ],
)
def test_rounding_in_another_order_changes_no_digit_that_a_baseline_compares(method, y):
    expected = method.fit(X, y).results()
    for seed in range(5):
        rng = np.random.default_rng(seed)
        rows, wobble = rng.permutation(40), 1 + 2e-16 * rng.integers(-1, 2, 40)
        assert method.fit(X[rows], y[rows] * wobble).results() == pytest.approx(expected, rel=2e-11, abs=0)


@pytest.mark.parametrize("y", [9 - np.log10(X), np.full(40, 2.0), np.where(X > 2, 1.0, 50)])
def test_points_that_determine_no_floor_give_no_fit(y):
    with pytest.raises(NoFitError):
        Method("power", has_floor=True).fit(X, y)


def test_a_fit_that_does_not_converge_is_an_error_at_its_line():
    message = error_of(TREND + "fit: {model: power, floor: true}", "x,y\n1,9\n10,8\n100,7\n1000,6\n")
    assert "figure.yaml:4" in message and "the fit of the data" in message and "Remove `floor`" in message


def test_chosen_rows_are_fitted_and_the_others_drawn_hollow():
    spec, data = TREND + "fit: {where: {use: fit}}", "x,y,use\n1,3,fit\n2,5,fit\n3,7,fit\n4,0,test\n"
    assert summary(spec, data) == {"slope": 2, "intercept": 1, "r2": 1, "n": 3}
    assert {mark.style.hollow: mark.x.tolist() for mark in marks(spec, data, Points)} == {
        False: [1, 2, 3],
        True: [4],
    }
    assert blocks(load(spec, data))[""].columns["fitted"].tolist() == [1, 1, 1, 0]
    assert "figure.yaml:4" in error_of(TREND + "fit: {where: {use: train}}", data)


@pytest.mark.parametrize(
    "keys",
    [
        "runs: run\nfit: {model: power, of: last}",
        "series: run\nfit: {model: power, of: last, pooled: true}",
        "series: run\nfit: {model: power, of: frontier, pooled: true, where: {x: {min: 2}}}",
        "fit: {model: power, of: frontier, where: {x: {min: 2}}}",
    ],
)
def test_a_fit_of_the_ends_or_the_frontier_of_all_runs(keys):
    figure = load(TREND + "points: false\n" + keys, RUNS)
    assert summary(TREND + keys, RUNS) == pytest.approx(
        {"slope": -1, "intercept": np.log10(64), "coefficient": 64, "r2": 1, "n": 3}
    )
    rows = blocks(figure)["fitted rows"]
    assert (rows.columns["fitted_y"].tolist(), rows.origins.lines.tolist()) == ([32, 16, 8], [3, 5, 8])
    assert [type(mark) for mark in figure.scene.panels[0].marks] == [Line]


def test_a_limit_on_x_does_not_put_a_beaten_row_on_the_frontier():
    spec = TREND + "points: false\nfit: {of: frontier, where: {x: {min: 5}}}"
    assert blocks(load(spec, RUNS + "d,9,7\n"))["fitted rows"].columns["x"].tolist() == [8, 9]


def test_the_frontier_of_runs_is_their_envelope_wherever_each_was_logged():
    spec, data = TREND + "points: false\nfit: {of: frontier}\n", "run,x,y\na,0,10\na,10,0\nb,5,8\nb,12,-1\n"
    assert blocks(load(spec, data))["fitted rows"].columns["x"].tolist() == [0, 5, 10, 12]
    assert blocks(load(spec + "runs: run", data))["fitted rows"].columns["x"].tolist() == [0, 10, 12]


def test_an_extension_looks_different_and_its_end_is_a_prediction():
    figure = load(TREND + "fit: {extend: [0, 10], band: true}\nnumbers: {far: predicted(10)}", LINE)
    line, before, after, band = figure.scene.panels[0].marks[1:]
    assert [(mark.x[0], mark.x[-1]) for mark in (line, before, after)] == [(1, 4), (1, 0), (4, 10)]
    assert before.style.dash == after.style.dash != line.style.dash
    assert isinstance(band, Band) and (band.at[0], band.at[-1]) == (0, 10)
    assert figure.numbers() == {"far": "21"}


@pytest.mark.parametrize("x", ["x", "{column: x, limits: [-5, 50]}", "{column: x, scale: log}"])
def test_extend_true_runs_from_edge_to_edge(x):
    axes = draw(f"kind: trend\nx: {x}\ny: y\nfit: {{model: linear, extend: true}}", LINE).axes[0]
    drawn, (left, right) = np.concatenate([line.get_xdata() for line in axes.lines[1:]]), axes.get_xlim()
    assert drawn.min() <= left and drawn.max() >= right > 4.8
    assert right <= 50 and axes.get_ylim()[1] >= 2 * 4.8 + 1


def test_nothing_extends_unless_asked():
    assert not marks(TREND + "fit: {predict: 100}", LINE, Extension)


def test_a_fit_is_solid_ink_unless_the_spec_sets_an_opacity():
    def alpha(keys):
        color = draw(TREND + keys, LINE).axes[0].lines[1].get_color()
        return 1 if isinstance(color, str) else color[3]

    assert (alpha(""), alpha("styles: {'*': {opacity: 0.7}}"), alpha("fit: {style: {opacity: 0.3}}")) == (
        1,
        0.5,
        0.3,
    )


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("fit: {floor: true}", "only a power law"),
        ("fit: {corner: upper left}", "of: frontier"),
        ("fit: {model: log, extend: 0}", "no place at x = 0"),
        ("fit: {model: exponential, predict: 1e6}", "no value at x = 1000000"),
        ("fit: {extend: far}", "extend"),
        ("fit: {degree: 2, label: '{slope}'}", "names nothing"),
        ("fit: {robust: true}\nslope: y", "plain line"),
    ],
)
def test_bad_fits(keys, words):
    message = error_of(TREND + keys, LINE)
    assert words in message and "figure.yaml:" in message


def test_too_few_points_for_the_model_are_reported():
    assert "five different x" in warnings_of(TREND + "fit: {degree: 4}", LINE)[0]


def test_a_trend_over_dates_is_per_day_and_predicts_at_dates():
    data = "x,y\n2024-01-01,1\n2024-01-11,2\n2024-01-21,4\n"
    spec = (
        TREND + "fit: {model: exponential, extend: 2024-02-10}\nnumbers: {then: 'predicted(\"2024-02-10\")'}"
    )
    assert summary(spec, data)["doubling"] == pytest.approx(10)
    assert load(spec, data).numbers() == {"then": "16"}
    assert "no logarithm" in error_of(TREND + "fit: power", data)


def test_points_combined_from_rows_have_error_bars_in_both_directions():
    spec = TREND + "aggregate: mean\npoint: p\nerrorbars: minmax\nx_errorbars: sd"
    data = "p,x,y\na,0,1\na,2,5\nb,3,9\nb,7,13\n"
    up, across = marks(spec, data, Band)
    assert (up.at.tolist(), up.low.tolist(), up.horizontal) == ([1, 5], [1, 9], False)
    assert across.horizontal and across.high == pytest.approx(
        [1 + stats.tstd([0, 2]), 5 + stats.tstd([3, 7])]
    )
    assert summary(spec, data) == {"slope": 2, "intercept": 1, "r2": 1, "n": 2}


def test_a_highlight_leaves_the_other_fits_paler():
    data = "x,y,s\n1,2,a\n2,3,a\n1,4,b\n2,6,b\n"
    _, other, _, chosen = draw(TREND + "series: s\nhighlight: b", data).axes[0].lines
    assert chosen.get_linewidth() > other.get_linewidth()
    assert isinstance(chosen.get_color(), str) and other.get_color()[3] < 0.5
