"""Box, violin, dots, histogram, ecdf and area, against NumPy, SciPy, statsmodels and matplotlib."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.cbook import boxplot_stats
from scipy import stats as reference
from statsmodels.distributions import ECDF
from support import error_of, load, warnings_of

from figrepro import stats
from figrepro.scene.marks import Band, Bars, Line, Points

pytestmark = pytest.mark.usefixtures("folder")

NOISE = np.random.default_rng(0)
ROWS = pd.DataFrame(
    {
        "c": NOISE.choice(list("abc"), 300),
        "s": NOISE.choice(list("pq"), 300),
        "v": NOISE.lognormal(size=300).round(2) + 0.01,
    }
).round(2)
CSV = ROWS.to_csv(index=False)


def blocks(spec, data=CSV, part=""):
    return {block.series: block for _, block in load(spec, data).scene.numbers() if block.part == part}


def marks(spec, kind, data=CSV):
    return [mark for mark in load(spec, data).scene.panels[0].marks if isinstance(mark, kind)]


@pytest.mark.parametrize("kind", ["box", "violin"])
def test_quartiles_and_whiskers_are_tukeys(kind):
    found = blocks(f"kind: {kind}\ncategory: c\nseries: s\ny: v")
    for (series, category), rows in ROWS.groupby(["s", "c"]):
        (box,), block = boxplot_stats(rows.v), found[series]
        ours = [
            block.columns[name][block.at.tolist().index(category)]
            for name in ("q1", "q2", "q3", "low", "high", "n")
        ]
        assert ours == pytest.approx(
            [*(box[name] for name in ("q1", "med", "q3", "whislo", "whishi")), len(rows)]
        )


def test_outliers_are_listed_with_their_lines():
    block = blocks("kind: box\ncategory: c\ny: v", part="outliers")[""]
    expected = np.concatenate([boxplot_stats(rows.v)[0]["fliers"] for _, rows in ROWS.groupby("c")])
    assert sorted(block.columns["outlier"]) == sorted(expected)
    assert ROWS.v[block.source("outlier", 0).line - 2] == block.columns["outlier"][0]


def test_a_value_on_the_fence_is_no_outlier():
    block = blocks("kind: box\ncategory: c\ny: v", "c,v\na,0.1\na,0.1\na,0.2\na,0.3\na,0.6\n")[""]
    assert block.columns["high"] == [0.6]


def test_a_box_can_be_given():
    spec, rows = (
        "kind: box\ncategory: c\ny: m\nq1: a\nq3: b\nlow: l\nhigh: h",
        "c,l,a,m,b,h\nx,1,2,3,4,5\nx,,,9,,\n",
    )
    assert {name: list(values) for name, values in blocks(spec, rows)[""].columns.items()} == {
        "q1": [2],
        "q2": [3],
        "q3": [4],
        "low": [1],
        "high": [5],
    }
    assert blocks(spec, rows, "outliers")[""].columns["outlier"] == [9]
    assert "figure.csv:4: a box of the data is out of order" in error_of(spec, rows + "y,1,4,3,5,6\n")


@pytest.mark.parametrize(("count", "tolerance"), [(200, 1e-9), (20_000, 1e-3)])
def test_the_density_is_scipys(count, tolerance):
    values = np.random.default_rng(1).gamma(2, 3, count)
    places, density = stats.density(values)
    assert (places[0], places[-1]) == pytest.approx((values.min(), values.max()))
    assert density == pytest.approx(reference.gaussian_kde(values)(places), rel=tolerance)


@pytest.mark.parametrize("kind", ["box", "violin", "dots", "histogram", "ecdf"])
def test_a_lone_value_is_drawn_and_a_log_axis_names_the_line_of_a_zero(kind):
    keys = (
        "x: {column: v, scale: log}"
        if kind in ("histogram", "ecdf")
        else "category: c\ny: {column: v, scale: log}"
    )
    assert load(f"kind: {kind}\n{keys}", "c,v\na,3\n").picture.new_figure().axes
    assert "figure.csv:3: a log" in error_of(f"kind: {kind}\n{keys}", "c,v\na,3\na,0\na,1\n")


@pytest.mark.parametrize("keys", ["box", "violin", "dots", "histogram", "ecdf"])
def test_the_order_of_the_rows_changes_no_mark(keys):
    spec = f"kind: {keys}\n" + (
        "x: v" if keys in ("histogram", "ecdf") else "category: {column: c, order: [a, b, c]}\ny: v"
    )
    first, second = (marks(spec, Points | Line, rows.to_csv(index=False)) for rows in (ROWS, ROWS[::-1]))
    assert first
    for ours, theirs in zip(first, second, strict=True):
        np.testing.assert_allclose([ours.x, ours.y], [theirs.x, theirs.y])


def test_dots_stay_over_their_boxes():
    spec = (
        "kind: box\ncategory: c\nseries: s\ny: v\nsort: descending\noutliers: false\nlayers: [{kind: dots}]"
    )
    layers = load(spec, CSV).scene.panels[0].layers
    for series in "pq":
        box = next(mark for mark in layers[0].marks if isinstance(mark, Bars) and mark.series == series)
        (dots,) = (mark for mark in layers[1].marks if mark.series == series)
        names = next(block.at.tolist() for block in layers[0].numbers if block.series == series)
        own = next(block.at.tolist() for block in layers[1].numbers if block.series == series)
        assert np.abs(dots.x - box.at[[names.index(name) for name in own]]).max() < box.thickness / 2


def test_only_dots_that_would_touch_are_moved():
    (dots,) = marks("kind: dots\ncategory: c\ny: v", Points, "c,v\na,1\na,5\na,5\na,9\n")
    assert (dots.x[0], dots.x[3]) == (0, 0)
    assert abs(dots.x[1] - dots.x[2]) > 0.05


def test_a_forest_plot_has_its_intervals_in_x():
    spec = "kind: dots\ncategory: c\ny: v\naggregate: mean\nerrorbars: ci95\ndirection: horizontal"
    (bars,), block = marks(spec, Band), blocks(spec)[""]
    rows = ROWS.v[ROWS.c == block.at[0]]
    assert bars.horizontal
    assert (bars.low[0], bars.high[0]) == pytest.approx(
        tuple(reference.ttest_1samp(rows, 0).confidence_interval())
    )


@pytest.mark.parametrize("bins", [7, [0, 0.5, 1, 4, 40]])
def test_bins_are_numpys(bins):
    for normalize in ("", "\nnormalize: density"):
        columns = blocks(f"kind: histogram\nx: v\nbins: {bins}{normalize}")[""].columns
        heights, edges = np.histogram(ROWS.v, bins, density=bool(normalize))
        np.testing.assert_allclose(
            [columns["y"], columns["left"], columns["right"]], [heights, edges[:-1], edges[1:]]
        )


def test_default_bins_are_round_and_hold_every_row():
    for values in (
        ROWS.v.to_numpy(),
        np.array([0.3, 0.7]),
        np.array([5.0]),
        1e9 + np.arange(500.0),
        np.array([-1e-7, 3e-7]),
    ):
        assert np.histogram(values, stats.round_edges(values))[0].sum() == len(values)
    assert stats.round_edges(np.linspace(43, 96, 272))[:3].tolist() == [40, 45, 50]
    assert stats.round_edges(np.array([1.0, 2, 2, 4])).tolist() == [0.5, 1.5, 2.5, 3.5, 4.5]


def test_panels_share_their_bins_unless_their_ranges_are_unlike():
    def lefts(rows):
        scene = load("kind: histogram\nx: v\nbins: 2\npanel: p", "p,v\na,0\na,4\n" + rows).scene
        return [block.columns["left"].tolist() for _, block in scene.numbers()]

    assert lefts("b,2\nb,8\n") == [[0, 4], [0, 4]]
    assert lefts("b,100\nb,900\n") == [[0, 2], [100, 500]]


def test_dates_are_binned_by_the_calendar():
    days = pd.date_range("2023-01-15", "2024-06-10").strftime("%Y-%m-%d")
    block = blocks("kind: histogram\nx: day", "day\n" + "\n".join(days))[""]
    assert (block.at[1], block.text("right", block.columns["right"][1])) == ("2023-02-01", "2023-03-01")
    assert block.columns["y"][:3].tolist() == [17, 28, 31]


def test_a_stack_of_shares_adds_up_to_one():
    top = blocks("kind: histogram\nx: v\nseries: s\nstack: true\nnormalize: share", part="stack")[""]
    assert top.columns["top"].sum() == pytest.approx(1)


def test_bad_bins_and_weights_are_named():
    spec, rows = "kind: histogram\nx: v\n", "v,w\n1,1\n9,-1\n"
    assert "figure.yaml:3: `bins` must be a whole number" in error_of(spec + "bins: 2.5", rows)
    assert "figure.yaml:3: the edges in `bins` must rise" in error_of(spec + "bins: [2, 1]", rows)
    assert "figure.csv:3: a weight is negative" in error_of(spec + "weight: w", rows)
    assert (
        "figure.csv:3: the data has 1 of 2 values outside the bins"
        in warnings_of(spec + "bins: [0, 5]", rows)[0]
    )


def test_the_ecdf_is_statsmodels():
    columns = blocks("kind: ecdf\nx: v")[""].columns
    assert columns["x"].tolist() == sorted(set(ROWS.v))
    assert columns["y"] == pytest.approx(ECDF(ROWS.v)(columns["x"]))
    tail = blocks("kind: ecdf\nx: v\nreverse: true")[""].columns["y"]
    assert tail == pytest.approx(1 - ECDF(ROWS.v, side="left")(columns["x"]))


AREA, AREAS = "kind: area\nx: x\ny: y\nseries: s\n", "x,y,s\n1,1,a\n2,3,a\n3,2,a\n2,1,b\n3,6,b\n"


def test_areas_stack_from_where_each_begins():
    assert blocks(AREA, AREAS, "stack")[""].columns["top"].tolist() == [1, 4, 8]
    upper = marks(AREA, Band, AREAS)[1]
    assert (upper.low.tolist(), upper.high.tolist()) == ([3, 2], [4, 8])
    assert blocks(AREA + "normalize: true", AREAS)["b"].columns["share"].tolist() == [0.25, 0.75]


def test_a_hole_in_a_stack_is_not_filled_in():
    assert "figure.csv:2: a has no row for an x" in error_of(AREA, AREAS.replace("2,3,a\n", ""))
