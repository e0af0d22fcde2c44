"""Data that breaks other tools, and the right result for each."""

from itertools import pairwise

import numpy as np
import pytest
from matplotlib.colors import to_rgba
from support import CURVES, cli, draw, error_of, load, texts_of, values, warnings_of, write

from figrepro import FigreproWarning

pytestmark = pytest.mark.usefixtures("folder")
IMPROVEMENT = "kind: improvement\ncategory: c\nbase: a\ntotal: b\n"


def test_names_are_text_as_typed():
    names = ["NA", "None", "_base", "1.10", "007"]
    figure = load(CURVES + "series: s", "s,x,y\n" + "".join(f"{name},1,2\n{name},2,3\n" for name in names))
    assert [text for text in texts_of(figure) if text in names] == names


def test_data_is_never_math_but_the_spec_may_be():
    figure = draw(
        "kind: bars\ncategory: c\ny: {column: y, label: $\\alpha$}", "c,y\n$0 - $10,1\na_b & 50%,2\n"
    )
    assert [label.get_text() for label in figure.axes[0].get_xticklabels()] == [r"\$0 - \$10", "a_b & 50%"]
    assert figure.axes[0].get_ylabel() == r"$\alpha$"


def test_a_series_name_stays_text_inside_a_label_with_math():
    spec = 'kind: trend\nx: x\ny: y\nseries: s\nfit: {label: "{series} $R^2$ {r2:.1f}"}'
    assert load(spec, "x,y,s\n1,1,$a$\n2,2,$a$\n").scene.entries()[1].label == r"\$a\$ $R^2$ 1.0"


def test_a_cell_that_is_no_number_is_named():
    message = error_of(CURVES, "x,y\n1,10\n2,9\n3,oops\n4,100\n")
    assert "figure.csv:4" in message
    assert "oops" in message


def test_missing_values_are_gaps_with_one_warning():
    data = "x,y\n1,1\n2,\n3,3\n4,NaN\n5,N/A\n6,-\n7,7\n8,8\n"
    (warning,) = warnings_of(CURVES, data)
    assert "4 missing values of `y`, on lines 3, 5, 6, 7" in warning
    with pytest.warns(FigreproWarning):
        (line,) = draw(CURVES, data).axes[0].lines
    np.testing.assert_array_equal(line.get_ydata(), [1, np.nan, 3, np.nan, np.nan, np.nan, 7, 8])


def test_a_point_between_two_gaps_is_still_visible_without_markers():
    with pytest.warns(FigreproWarning):
        dots, _ = draw(CURVES + "styles: {'*': {marker: none}}", "x,y\n1,1\n2,\n3,3\n4,4\n").axes[0].lines
    assert (dots.get_marker(), dots.get_xydata().tolist()) == ("o", [[1, 1]])


def test_zero_on_a_log_axis_is_an_error():
    message = error_of("kind: curves\nx: x\ny: {column: y, scale: log}", "x,y\n1,1\n2,0\n")
    assert "figure.csv:3: a log y axis cannot show y = 0" in message


def test_a_point_beyond_the_limits_is_warned_of():
    (warning,) = warnings_of("kind: scatter\nx: x\ny: {column: y, limits: [0, 5]}")
    assert "figure.csv:5: outside the limits of the y axis: y = 6" in warning


@pytest.mark.parametrize("rows", ["1,1\n", "0.1,1\n0.1,2\n0.1,3\n"])
def test_too_little_to_fit_gives_the_points_and_a_warning(rows):
    with pytest.warns(FigreproWarning, match="too little to fit"):
        (points,) = draw("kind: trend\nx: x\ny: y", "x,y\n" + rows).axes[0].lines
    assert len(points.get_xdata()) == rows.count("\n")


def test_a_curve_is_drawn_in_x_order():
    assert draw(CURVES, "x,y\n1,10\n3,30\n2,20\n").axes[0].lines[0].get_ydata().tolist() == [10, 20, 30]


def test_a_loss_is_drawn_as_one():
    data = "c,a,b\nworse,60,48\n"
    assert values(IMPROVEMENT, data, "gain") == [-12]
    kept, lost = draw(IMPROVEMENT, data).axes[0].patches
    assert (kept.get_width(), lost.get_x(), lost.get_width()) == (48, 60, -12)
    assert lost.get_hatch()
    assert "loss" in texts_of(load(IMPROVEMENT, data))


def test_negative_values_stack_on_the_other_side_of_zero():
    spec = "kind: bars\ncategory: c\ny: y\nseries: s\nstack: true"
    bars = draw(spec, "c,s,y\nA,p,5\nA,q,-3\nA,r,2\nA,t,-1\n").axes[0].patches
    assert [(bar.get_y(), bar.get_height()) for bar in bars] == [(0, 5), (0, -3), (5, 2), (-3, -1)]


@pytest.mark.parametrize(
    "spec",
    [
        CURVES,
        "kind: bars\ncategory: x\ny: y",
        "kind: heatmap\nx: x\ny: c\nvalue: y",
        "kind: improvement\ncategory: x\nbase: y\ntotal: y",
    ],
)
def test_a_repeated_key_names_both_lines(spec):
    assert "lines 2 and 4" in error_of(spec, "x,y,c\n1,5,a\n2,6,a\n1,7,a\n")


def test_a_missing_glyph_is_an_error_that_says_what_to_do():
    message = error_of(CURVES + "series: s", "x,y,s\n1,1,a\n1,2,模型\n")
    assert "figure.csv:3: the font has no `模` (U+6A21" in message
    assert "`font:`" in message
    assert "figure.yaml:4" in error_of(CURVES + "title: 模型", "x,y\n1,1\n")


def test_values_is_safe_in_a_spreadsheet_and_reads_back():
    printed = cli("values", write(CURVES + "series: s", "x,y,s\n1,-2,+ PPM\n1,3,=x\n")).stdout
    assert ",'+ PPM,1,y,-2," in printed
    assert ",'=x,1,y,3," in printed
    again = load("kind: bars\ncategory: series\ny: value\nwhere: {name: y}", printed)
    assert again.scene.panels[0].x.categories == ("+ PPM", "=x")


def test_stacked_areas_that_change_sign_never_overlap():
    data = "x,y,s\n1,-2,a\n2,3,a\n3,1,a\n1,3,b\n2,-4,b\n3,9,b\n1,-1,c\n2,0,c\n3,-1,c\n"
    marks = load("kind: area\nx: x\ny: y\nseries: s", data).scene.panels[0].marks
    for x in np.linspace(1, 3, 9):
        ends = sorted(sorted(np.interp(x, m.at, end) for end in (m.low, m.high)) for m in marks)
        assert all(below[1] <= above[0] + 1e-9 for below, above in pairwise(ends))
    assert sum(m.high - m.low for m in marks if m.series == "b").tolist() == [3, -4, 9]


def test_a_crowd_of_points_hides_neither_its_fit_nor_itself():
    data = "x,y,s\n" + "".join(f"{x},{x % 7},a\n" for x in range(150))

    def markers(spec):
        lines = draw(spec + "\nx: x\ny: y\nseries: s", data).axes[0].lines
        return next(line for line in lines if len(line.get_xdata()) == 150)

    assert to_rgba(markers("kind: trend").get_markerfacecolor())[3] < 0.5
    assert to_rgba(markers("kind: trend\nstyles: {a: {opacity: 0.9}}").get_markerfacecolor())[3] == 0.9
    assert markers("kind: scatter\nhighlight: a").get_markersize() < 8
