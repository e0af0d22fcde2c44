"""What curves, scatter, bars and heat maps can show beyond their plainest form."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest
from scipy import stats as reference
from scipy.spatial import ConvexHull
from scipy.stats.contingency import crosstab
from support import CURVES, draw, error_of, load, texts_of, values, warnings_of

from figrepro.scene.marks import Band, Bars, Beyond, Cells, Line
from figrepro.scene.text import runs_of
from figrepro.stats import on_frontier, runs

pytestmark = pytest.mark.usefixtures("folder")

ROC = "x,y\n0,0\n0,0.8\n0.2,0.8\n0.2,1\n1,1\n"
SCORES = "c,s,y,k\np,base,50,1\nq,base,80,2\np,ours,60,3\nq,ours,60,4\n"
BARS = "kind: bars\ncategory: c\nseries: s\ny: y\n"


def marks(spec, data, kind):
    return [mark for mark in load(spec, data).scene.panels[0].marks if isinstance(mark, kind)]


def is_bold(text):
    return all(run.is_bold for run in runs_of(text))


def test_an_roc_curve_keeps_its_area_and_the_hint_says_how():
    hint = error_of(CURVES, ROC)
    assert "`order: rows`" in hint
    assert "aggregate: mean" not in hint
    (line,) = marks(CURVES + "order: rows", ROC, Line)
    assert np.trapezoid(line.y, line.x) == pytest.approx(0.96)
    assert "aggregate: mean" in error_of(CURVES, "x,y\n1,3\n2,1\n1,4\n2,2\n")


def test_steps_and_their_band_turn_together():
    spec, rows = CURVES + "steps: after\nband: {error: e}", "x,y,e\n0,1,1\n2,5,1\n3,4,2\n"
    assert draw(spec, rows).axes[0].lines[0].get_path().vertices[:3].tolist() == [[0, 1], [2, 1], [2, 5]]
    (band,) = marks(spec, rows, Band)
    assert (band.at.tolist(), band.high.tolist()) == ([0, 2, 2, 3, 3, 3], [2, 2, 6, 6, 6, 6])


def test_a_blank_row_of_another_metric_is_no_second_value():
    with pytest.warns(match="2 missing values"):
        assert values(CURVES, "x,y\n1,\n1,5\n2,4\n2,\n", "y") == [5, 4]


@pytest.mark.parametrize("kind", ["scatter", "curves"])
def test_error_bars_in_x(kind):
    spec = f"kind: {kind}\n"
    spec += "x: {column: x, percent: true}\ny: y\nx_errorbars: {error: e}\nerrorbars: {error: e}"
    upright, level = marks(spec, "x,y,e\n0.5,7,0.1\n", Band)
    assert (level.horizontal, level.at[0], level.low[0], level.high[0]) == (True, 7, 40, 60)
    assert (upright.low[0], upright.high[0]) == (6.9, 7.1)
    assert "figure.csv:2: the spread of the data is upside down" in error_of(spec, "x,y,e\n0.5,7,-1\n")


def test_a_scatter_combines_seeds_in_both_directions():
    spec, rows = (
        "kind: scatter\nx: x\ny: y\naggregate: mean\nx_errorbars: se\nerrorbars: minmax",
        "x,y\n1,9\n2,4\n6,5\n",
    )
    found = {name: column[0] for name, column in load(spec, rows).scene.panels[0].numbers[0].columns.items()}
    error = reference.sem([1, 2, 6])
    assert found == pytest.approx(
        {"x": 3, "y": 6, "x_low": 3 - error, "x_high": 3 + error, "low": 4, "high": 9, "n": 3}
    )


@pytest.mark.parametrize(("spread", "lower"), [("iqr", 25), ("pi90", 5)])
def test_percentile_bands_are_numpys(spread, lower):
    seeds = np.random.default_rng(0).normal(size=14)
    spec, rows = CURVES + f"aggregate: median\nband: {spread}", pd.DataFrame({"x": 1, "y": seeds}).to_csv()
    assert values(spec, rows, "low") + values(spec, rows, "high") == pytest.approx(
        np.percentile(seeds, [lower, 100 - lower])
    )


def ragged_runs(count, rows):
    noise = np.random.default_rng(2)
    lines = [
        (np.unique(noise.integers(0, 20 * count * rows, rows)) / 7, noise.normal(50, 3, rows))
        for _ in range(count)
    ]
    lines = [(x, np.where(noise.random(len(x)) < 0.05, np.nan, y[: len(x)])) for x, y in lines]
    return lines, np.unique(np.concatenate([x for x, _ in lines]))


@pytest.mark.parametrize("few_cells", [0, 10**9])
@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_runs_at_different_steps_give_numpys_numbers_by_either_method(few_cells, monkeypatch):
    monkeypatch.setattr(runs, "_FEW_CELLS", few_cells)
    monkeypatch.setattr(runs, "_CELLS_AT_ONCE", 1000)
    lines, steps = ragged_runs(12, 40)
    table = np.array([np.interp(steps, x, y, left=np.nan, right=np.nan) for x, y in lines])
    found = runs.across_runs(lines, steps, "mean", "sd")
    mean, deviation = np.nanmean(table, 0), np.nanstd(table, 0, ddof=1)
    assert found["n"].tolist() == np.isfinite(table).sum(0).tolist()
    np.testing.assert_allclose([found["centre"], found["high"]], [mean, mean + deviation], rtol=1e-11)
    np.testing.assert_allclose(
        runs.across_runs(lines, steps, "median", None)["centre"], np.nanmedian(table, 0), rtol=1e-11
    )


def test_many_runs_need_no_table_of_steps_by_runs():
    lines, steps = ragged_runs(400, 100)
    tracemalloc.start()
    runs.across_runs(lines, steps, "mean", "sd")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 8 * len(steps) * len(lines) / 5


def test_runs_that_are_not_combined_are_lines_of_one_colour():
    figure = load(CURVES + "runs: r\nseries: s", "x,y,r,s\n1,1,u,a\n2,2,u,a\n1,3,w,a\n3,4,w,a\n")
    first, second = figure.scene.panels[0].marks
    assert (first.y.tolist(), second.y.tolist(), first.style) == ([1, 2], [3, 4], second.style)
    assert [entry.label for entry in figure.scene.entries()] == ["a"]


def test_a_band_is_smoothed_with_its_line_but_its_numbers_are_not():
    spec, rows = CURVES + "band: {error: e}\nsmooth: {window: 3}", "x,y,e\n1,0,1\n2,9,1\n3,0,1\n"
    assert values(spec, rows, "high") == [1, 10, 1]
    assert draw(spec, rows).axes[0].collections[0].get_paths()[0].vertices[:, 1].max() == 5.5


def test_dense_curves_have_markers_only_where_colour_is_not_enough():
    def marked(count, keys=""):
        rows = "x,y,s\n" + "".join(f"{x},{x % 7 + s},m{s}\n" for s in range(count) for x in range(400))
        axes = draw(CURVES + "series: s\nlegend: inside\n" + keys, rows).axes[0]
        assert axes.get_legend().legend_handles[0].get_marker() == axes.lines[0].get_marker()
        return 0 if axes.lines[0].get_marker() == "none" else len(axes.lines[0].get_markevery())

    assert (marked(3), marked(5), marked(3, 'styles: {"*": {marker: square}}')) == (0, 6, 6)


@pytest.mark.parametrize(
    ("form", "expected"), [("difference", [10, -20]), ("ratio", [1.2, 0.75]), ("percent", [20, -25])]
)
def test_series_relative_to_one(form, expected):
    for spec in (BARS, "kind: curves\nx: x\ny: y\nseries: s\n"):
        rows = "x,c,s,y\n1,p,base,50\n2,q,base,80\n1,p,ours,60\n2,q,ours,60\n"
        assert values(spec + f"relative: {{to: base, as: {form}}}", rows, "y") == expected
    assert values(BARS + "relative: base", SCORES, "absolute") == [50, 80, 60, 60]


def test_what_the_reference_lacks_is_named():
    assert (
        "figure.csv:6: base has no value where ours has 1"
        in warnings_of(BARS + "relative: base", SCORES + "r,ours,1,1\n")[0]
    )
    assert "figure.csv:2: nothing is a ratio" in error_of(
        BARS + "relative: {to: base, as: ratio}", SCORES.replace("50", "0")
    )


@pytest.mark.parametrize("keys", ["scatter\nx: k", "bars\ncategory: k", "curves\nx: k"])
def test_colour_by_a_number_spans_its_bar(keys):
    figure = draw(f"kind: {keys}\ny: y\ncolor: k\ncolors: [red, blue]", SCORES)
    assert figure.axes[1].get_ylim() == (1, 4)
    assert figure.axes[0].collections[-1].get_facecolors()[[0, -1]].tolist() == [[1, 0, 0, 1], [0, 0, 1, 1]]


def test_a_colour_bar_of_dates_and_a_zero_on_a_log_one():
    spec, rows = "kind: scatter\nx: x\ny: x\ncolor: ", "x,day\n1,2020-06-01\n0,2024-06-01\n"
    figure = load(spec + "day", rows)
    assert "2022" in texts_of(figure)
    block = figure.scene.panels[0].numbers[0]
    assert block.text("color", block.columns["color"][0]) == "2024-06-01"
    assert "figure.csv:3: a log value axis cannot show color = 0" in error_of(
        spec + "{column: x, scale: log}", rows
    )


def test_each_value_of_colour_is_a_curve():
    rows = "x,y,k\n1,1,10\n2,2,10\n1,3,1000\n2,4,1000\n"
    figure = draw(CURVES + "color: {column: k, scale: log}\ncolors: [red, blue]", rows)
    assert [line.get_color() for line in figure.axes[0].lines] == ["#ff0000", "#0000ff"]


def test_categories_nest_in_groups():
    spec = "kind: bars\ncategory: {column: c, group: {column: s, order: [ours]}}\ny: y\nsort: descending"
    panel = load(spec, SCORES).scene.panels[0]
    assert (panel.x.groups, panel.x.categories) == (("ours", "ours", "base", "base"), ("p", "q", "q", "p"))
    assert dict(zip(panel.numbers[0].at.tolist(), panel.marks[0].at, strict=True))["base / q"] == 2
    layered = load(spec + "\nlayers: [{kind: dots}]", SCORES).scene.panels[0]
    assert (layered.x, layered.marks[1].x.tolist()) == (panel.x, panel.marks[0].at.tolist())


def test_bars_can_close_up():
    rows = SCORES.replace("q,base,80,2\n", "")
    assert marks(BARS, rows, Bars)[1].at.tolist() == [0.2, 1.2]
    assert marks(BARS + "close_gaps: true", rows, Bars)[1].at.tolist() == [0.2, 1]


def test_negative_bars_get_a_zero_line():
    def lines(rows):
        return [list(line.get_ydata()) for line in draw("kind: bars\ncategory: c\ny: y", rows).axes[0].lines]

    assert (lines("c,y\na,1\nb,-2\n"), lines("c,y\na,1\nb,2\n")) == ([[0, 0]], [])


@pytest.mark.parametrize("keys", ["bars\ncategory: c\ny: y\nlabels: true", "heatmap\nx: c\ny: c\nvalue: y"])
def test_labels_keep_the_decimals_that_were_typed(keys):
    assert {"2.50", "3.10"} <= set(texts_of(load(f"kind: {keys}", "c,y\na,2.50\nb,3.10\n")))


PREDICTIONS = "truth,guess\ncat,dog\ncat,cat\ncat,cat\ndog,dog\nfox,dog\n"
CONFUSION = "kind: heatmap\nx: guess\ny: truth\naggregate: count\n"


def test_a_confusion_matrix_from_raw_predictions():
    rows = pd.DataFrame([line.split(",") for line in PREDICTIONS.split()[1:]])
    expected = crosstab(rows[0], rows[1], levels=[["cat", "dog", "fox"]] * 2).count
    panel = load(CONFUSION, PREDICTIONS).scene.panels[0]
    assert panel.x.categories == panel.y.categories == ("cat", "dog", "fox")
    assert panel.marks[0].values.tolist() == expected.tolist()
    (shares,) = marks(CONFUSION + "normalize: rows", PREDICTIONS, Cells)
    np.testing.assert_allclose(shares.values, expected / expected.sum(1, keepdims=True))
    assert "aggregate: count" in error_of("kind: heatmap\nx: guess\ny: truth", PREDICTIONS)


def test_an_absent_cell_does_not_look_like_the_least():
    spec, rows = (
        "kind: heatmap\nx: a\ny: b\nvalue: v\ncolors: Greys\nlabels: false\ndpi: 100",
        "a,b,v\np,u,0\nq,u,9\nq,w,4\n",
    )
    figure = draw(spec, rows)
    figure.canvas.draw()
    pixels = np.asarray(figure.canvas.buffer_rgba())[::-1, :, 0]
    least, absent = (
        pixels[y - 5 : y + 5, x - 5 : x + 5]
        for x, y in figure.axes[0].transData.transform([(0, 0), (0, 1)]).astype(int)
    )
    assert least.min() == 255
    assert absent.min() < 220


def test_the_better_side_of_a_frontier_is_shaded():
    spec, rows = (
        "kind: scatter\nx: x\ny: y\npareto: {corner: upper left, shade: green}",
        "x,y\n1,1\n2,3\n4,4\n3,1.5\n",
    )
    assert marks(spec, rows, Beyond)[0].x.tolist() == [1, 2, 4]
    (region,) = draw(spec, rows).axes[0].patches
    assert (
        region.get_path().contains_points([(1, 4), (0.9, 0.9), (4.1, 4.1), (3, 1.5), (2, 2)]).tolist()
        == [True] * 3 + [False] * 2
    )


def test_a_convex_frontier_is_on_scipys_hull():
    x, y = np.random.default_rng(3).random((2, 300))
    x, y = 10**x, np.sqrt(x) * y**0.1
    spec = "kind: scatter\nx: {column: x, scale: log}\ny: y\npareto: {corner: upper left, convex: true}"
    (line,) = marks(spec, pd.DataFrame({"x": x, "y": y}).to_csv(), Line)
    corners = ConvexHull(np.column_stack([np.log(x), y])).vertices
    assert line.x == pytest.approx(np.sort(x[corners[on_frontier(-x, y)[corners]]]))
    assert len(line.x) < on_frontier(-x, y).sum()


KINDS = {
    "bars": "category: c\ny: y",
    "box": "category: c\ny: y",
    "violin": "category: c\ny: y",
    "dots": "category: c\ny: y",
    "curves": "x: k\ny: y",
    "trend": "x: k\ny: y",
    "scatter": "x: k\ny: y",
    "area": "x: k\ny: y",
    "histogram": "x: y",
    "ecdf": "x: y",
    "improvement": "category: c\nbase: k\ntotal: y",
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_series_stands_out_in_every_kind(kind):
    spec = f"kind: {kind}\n{KINDS[kind]}\nseries: s\n"
    plain, scene = load(spec, SCORES).scene, load(spec + "highlight: ours", SCORES).scene
    assert {entry.series for entry in scene.entries() if is_bold(entry.label)} == {"ours"}
    assert [mark.style for mark in plain.panels[0].marks] != [mark.style for mark in scene.panels[0].marks]
    assert "figure.yaml" in (message := error_of(spec + "highlight: our", SCORES))
    assert "no `our` to highlight" in message


@pytest.mark.parametrize("kind", ["bars", "box", "violin", "dots"])
def test_a_category_stands_out_in_colour_among_greys(kind):
    panel = load(f"kind: {kind}\ncategory: s\ny: y\nwhere: {{c: p}}\nhighlight: ours", SCORES).scene.panels[0]
    assert list(map(is_bold, panel.x.categories)) == [False, True]
    assert [mark.style.color for mark in panel.marks[:2]] == ["#8c8c8c", "#0072b2"]


def test_a_highlighted_row_of_cells_is_framed():
    (frame,) = marks("kind: heatmap\nx: c\ny: s\nvalue: y\nhighlight: ours", SCORES, Line)
    assert (set(frame.x), set(frame.y)) == ({-0.5, 1.5}, {0.5, 1.5})


def test_a_stated_colour_is_not_faded():
    base, _ = marks(BARS + "highlight: ours\nstyles: {base: silver}", SCORES, Bars)
    assert (base.style.color, base.style.opacity) == ("#c0c0c0", 1)


def test_bars_that_are_their_own_categories_are_relative_within_each_group():
    spec = "kind: bars\ncategory: {column: s, group: c}\nseries: s\ny: y\nrelative: base"
    assert values(spec, SCORES, "y") == [0, 0, 10, -20]
