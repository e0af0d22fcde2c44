import pytest
from support import CURVES, draw, error_of, load, texts_of, values

from figrepro.marks import Line, Points, Rule

pytestmark = pytest.mark.usefixtures("folder")


def marks(figure, kind):
    return [mark for mark in figure.scene.panels[0].marks if isinstance(mark, kind)]


def test_a_wide_table_gives_a_series_for_each_column():
    spec, data = (
        "kind: curves\nx: step\ny: {column: [a, b], percent: true}",
        "step,a,b\n1,0.844,0.1\n2,0.5,0.2\n",
    )
    assert load(spec, data).scene.series == ("a", "b")
    assert values(spec, data, "y") == [84.4, 50, 10, 20]


def test_series_are_filtered_renamed_pooled_and_ordered():
    spec = (
        CURVES
        + "series: {column: s, rename: {'b-*': Base}, order: ours}\naggregate: mean\nwhere: {s: {not: z}}"
    )
    data = "x,y,s\n1,1,b-1\n1,3,b-2\n1,9,z\n1,5,ours\n"
    assert load(spec, data).scene.series == ("ours", "Base")
    assert values(spec, data, "y") == [5, 2]


def test_a_lone_row_without_x_is_a_reference_line():
    level, _ = marks(load(CURVES + "series: s", "x,y,s\n,5,human\n1,1,a\n8,2,a\n"), Line)
    assert (level.x.tolist(), level.y.tolist()) == ([1, 8], [5, 5])


def test_a_reference_line_is_labelled_and_kept_in_view():
    figure = load(CURVES + "series: s\nreference_lines: {y: 50, label: Chance}")
    assert marks(figure, Rule)[0].value == 50
    assert "Chance" in texts_of(figure)
    assert figure.picture.new_figure().axes[0].get_ylim()[1] > 50


def test_default_series_differ_in_marker_as_well_as_colour():
    data = "x,y,s\n" + "".join(f"1,{n},s{n}\n" for n in range(10))
    styles = [entry.style for entry in load(CURVES + "series: s", data).scene.entries()]
    assert len({style.color for style in styles}) == len({style.marker for style in styles}) == 10


def test_a_highlight_stands_out_and_marker_area_follows_its_column():
    spec = "kind: scatter\nx: x\ny: y\nlabel: n\nsize: p\nhighlight: ours"
    others, ours = marks(load(spec, "x,y,n,p\n1,1,a,1\n2,2,ours,4\n"), Points)
    assert (ours.style.marker, ours.x.tolist()) == ("star", [2])
    assert ours.sizes[0] ** 2 == pytest.approx(4 * others.sizes[0] ** 2)


def test_connected_points_keep_the_order_of_the_rows():
    spec = "kind: scatter\nx: x\ny: y\nseries: s\nconnect: a"
    assert marks(load(spec, "x,y,s\n3,1,a\n1,2,a\n3,3,a\n"), Line)[0].x.tolist() == [3, 1, 3]


@pytest.mark.parametrize("direction", ["vertical", "horizontal"])
def test_grouped_bars_stand_side_by_side_with_labels_and_hatches(direction):
    spec = f"kind: bars\ncategory: x\ny: y\nseries: s\nlabels: .1f\nhatch: true\ndirection: {direction}"
    axes = draw(spec).axes[0]
    along = int(direction == "vertical")
    assert [bar.get_bbox().size[along] for bar in axes.patches] == [2, 3, 4, 6]
    assert [bar.get_center()[1 - along] for bar in axes.patches] == pytest.approx([-0.2, 0.8, 0.2, 1.2])
    assert sorted(text.get_text() for text in axes.texts) == ["2.0", "3.0", "4.0", "6.0"]
    assert len({bar.get_hatch() for bar in axes.patches}) == 2


def test_a_heatmap_puts_each_value_in_its_cell():
    axes, color_bar = draw("kind: heatmap\nx: x\ny: s\nvalue: y").axes
    assert axes.collections[0].get_array().tolist() == [[2, 3], [4, 6]]
    cells = {text.get_text(): tuple(round(value) for value in text.get_position()) for text in axes.texts}
    assert cells == {"2": (0, 0), "3": (1, 0), "4": (0, 1), "6": (1, 1)}
    assert color_bar.get_ylim() == (2, 6)


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (CURVES + "series: s\nband: sd", "Add `aggregate: mean`"),
        (CURVES + "series: s\nband: {low: y, high: x}", "upside down"),
        ("kind: trend\nx: x\ny: y\nslope: y", "two stated slopes"),
        ("kind: trend\nx: x\ny: y\nfit: {label: '{slop}'}", "Did you mean `slope`?"),
        ("kind: trend\nx: x\ny: y\nfit: {label: '{slope:>999999999}'}", "not a number format"),
        ("kind: heatmap\nx: x\ny: s\nvalue: y\ncolors: virdis", "Did you mean `viridis`?"),
        ("kind: scatter\nx: x\ny: y\nseries: s\nhighlight: c", "no `c` to highlight"),
        ("kind: scater", "Did you mean `scatter`?"),
    ],
)
def test_options_that_make_no_sense_are_refused(spec, expected):
    assert expected in error_of(spec)
