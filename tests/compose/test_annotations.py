from datetime import date

import numpy as np
import pandas as pd
import pytest
from support import cli, edit, error_of, load, texts_of, values, warnings_of, write

import figrepro

pytestmark = pytest.mark.usefixtures("folder")
RUNS = "x,y,s\n1,8,old\n10,4,old\n100,2,old\n1,4,new\n10,2,new\n100,1,new\n"
CURVES = "kind: curves\nx: {column: x, scale: log}\ny: {column: y, scale: log}\nseries: s\nannotations:\n  - "


def last_mark(spec, data=RUNS):
    return load(spec, data).scene.panels[0].marks[-1]


def test_an_arrow_computes_its_text_from_its_points():
    spec = CURVES + "{from: {series: old, at: 10}, to: {series: new, at: 10}}"
    assert last_mark(spec).text == "2.0×"
    assert [values(spec, RUNS, name) for name in ("ratio", "difference", "percent")] == [[0.5], [-2], [-50]]


def test_a_level_arrow_follows_a_line_as_it_is_drawn():
    spec = CURVES + "{from: {series: old, y: 3}, to: {series: new, y: same}}"
    assert last_mark(spec).start == pytest.approx((10 ** (3 - np.log2(3)), 3))
    assert values(spec, RUNS, "factor") == [pytest.approx(10)]


def test_an_arrow_between_stacked_bars_compares_their_lengths():
    spec = "kind: bars\ncategory: x\ny: y\nseries: s\nstack: true\n"
    spec += "annotations: {from: {series: new, at: 1}, to: {series: new, at: 100}}"
    arrow = last_mark(spec)
    assert (arrow.start, arrow.end, arrow.text) == ((2, 12), (2, 3), "4.0×")


def test_a_changed_value_changes_the_arrows_number_in_the_baseline():
    write(CURVES + "{from: {series: old, at: 10}, to: {series: new, at: 10}, name: gap}", RUNS)
    cli("accept", "figure.yaml")
    edit("figure.csv", "10,2,new", "10,1.6,new")
    assert "gap: factor 2 → 2.5" in cli("check", "figure.yaml").stdout


def test_text_holds_named_numbers_and_moves_off_the_data_unless_pinned():
    for pin, is_on_line in (("false", False), ("true", True)):
        figure = load(
            "numbers: {low: min(y())}\n" + CURVES + f"{{text: 'to {{low}}', at: [10, 4], pin: {pin}}}", RUNS
        )
        axes = figure.picture.new_figure().axes[0]
        (text,) = axes.texts
        path = axes.lines[0].get_transform().transform_path(axes.lines[0].get_path())
        assert (text.get_text(), path.intersects_bbox(text.get_window_extent(), filled=False)) == (
            "to 1",
            is_on_line,
        )


def test_a_guide_is_a_power_law_on_log_axes_and_leaves_the_limits_alone():
    plain = load(CURVES + "{text: A, at: upper right}", RUNS).picture.new_figure().axes[0]
    axes = load(CURVES + "{slope: -1, through: [10, 3]}", RUNS).picture.new_figure().axes[0]
    x, y = axes.lines[-1].get_xydata().T
    assert x * y == pytest.approx(np.full(len(x), 30))
    assert axes.get_ylim() == plain.get_ylim() == pytest.approx((y[-1], y[0]), rel=1e-3)


def test_the_diagonal_is_y_equals_x_on_any_scales():
    spec = "kind: scatter\nx: {column: x, scale: log}\ny: y\nannotations: {diagonal: true}"
    x, y = load(spec, RUNS).picture.new_figure().axes[0].lines[-1].get_xydata().T
    assert len(x) > 2 and y == pytest.approx(x)


def test_a_span_takes_in_whole_categories_or_reaches_the_edge():
    assert last_mark("kind: bars\ncategory: x\ny: y\nseries: s\nannotations: {x: [10, 100]}").x == (0.5, 2.5)
    axes = load(CURVES + "{x: [null, 10], text: Early}", RUNS).picture.new_figure().axes[0]
    assert axes.patches[0].get_bbox().intervalx == pytest.approx((axes.get_xlim()[0], 10))


LABELLED = "kind: scatter\nx: x\ny: y\nlabel: n\npoint_labels: "
NAMED = "x,y,n\n1,1,one\n2,2,two\n3,3,three\n"


def test_one_label_can_be_moved_or_hidden():
    figure = load(LABELLED + "{one: hide, two: left, three: [2, 3]}", NAMED)
    places = {text.get_text(): text.get_position() for text in figure.picture.new_figure().axes[0].texts}
    assert "one" not in texts_of(figure) and len(figure.scene.panels[0].numbers[0]) == 3
    assert places["two"][0] < 2 == pytest.approx(places["two"][1]) and places["three"] == pytest.approx(
        (2, 3)
    )
    assert "no point has the label `tow`" in error_of(LABELLED + "{tow: hide}", NAMED)


@pytest.mark.parametrize(
    ("annotation", "expected"),
    [
        ("{text: A}", "make no annotation"),
        ("{x: [1, 2], slope: 1}", "make no annotation"),
        ("{text: '{gain}', at: [1, 1]}", "`{gain}` names nothing"),
        ("{text: A, at: [0, 1]}", "a log axis cannot show 0"),
        ("{text: A, at: [one, 1]}", "`one` is not on the axis"),
        ("{text: A, at: [1, 2, 3]}", "is not a place"),
        ("{text: A, to: {at: 10}}", "2 points match"),
        ("{text: A, to: {series: neww, at: 10}}", "Did you mean `new`?"),
        ("{text: A, to: {series: new, at: 1000}}", "no drawn point matches"),
        ("{x: [5, 2]}", "the range is empty"),
        ("{from: [1, 1], to: [1, 1]}", "two different points"),
        ("{x: [1, 2], panel: P}", "the data has no panel `P`"),
    ],
)
def test_a_bad_annotation_names_its_line(annotation, expected):
    found = error_of(CURVES + annotation, RUNS)
    assert found.startswith("figure.yaml:6: ") and expected in found


def test_an_annotation_outside_the_limits_is_warned_of_and_not_drawn():
    spec = "kind: scatter\nx: x\ny: {column: y, limits: [0, 9]}\nannotations: {text: Far, at: [1, 20]}"
    assert "outside the limits" in warnings_of(spec, RUNS)[0]
    with pytest.warns(UserWarning, match="outside"):
        assert "Far" not in texts_of(load(spec, RUNS))


def test_a_number_among_categories_is_the_one_of_that_name():
    bars, data = "kind: bars\ncategory: c\ny: y\n", "c,y\n2,1\n4,2\n8,3\n"
    places = [last_mark(bars + f"reference_lines: {{x: {x}}}", data).value for x in (2, 8, 0.5)]
    assert places == [0, 2, 0.5]
    assert "off the axis" in warnings_of(bars + "reference_lines: {x: 6}", data)[0]
    assert "`6` is not on the axis" in error_of(bars + "annotations: {text: A, at: [6, 1]}", data)


def test_python_dates_are_places():
    days = [date(2024, 3, 1), date(2024, 3, 2)]
    frame = pd.DataFrame({"day": pd.to_datetime(days), "y": [2, 6]})
    arrow = {"from": {"at": days[0]}, "to": {"at": frame.day[1]}}
    table = figrepro.plot(frame, "curves", x="day", y="y", annotations=[arrow]).values()
    assert table[table.name == "factor"].value.tolist() == [3]


def test_a_legend_level_with_an_arrow_covers_it_only_if_they_touch():
    spec = "kind: bars\ncategory: c\nseries: s\ny: y\nvenue: icml\nlabels: true\n"
    spec += "annotations: {from: {series: m, at: b}, to: {series: f, at: b}}\n"
    data = "c,s,y\na,m,14\na,f,50\nb,m,37\nb,f,97\nc,m,16\nc,f,92\n"
    assert not load(spec, data).picture.measured().legends_over_data
    assert load(spec + "legend: {at: [0.42, 0.7]}", data).picture.measured().legends_over_data
