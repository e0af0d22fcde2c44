import pytest
from support import CURVES, draw, error_of, load, texts_of, values

from figrepro.scene.marks import Line, Points, Rule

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
    data = "x,y,n,p\n1,1,a,1\n2,2,ours,4\n"
    points, ring = marks(load(spec, data), Points)
    assert (ring.style.hollow, ring.x.tolist()) == (True, [2])
    assert points.sizes[1] ** 2 == pytest.approx(4 * points.sizes[0] ** 2)
    _, star = marks(load(spec.replace("size: p", ""), data), Points)
    assert (star.style.marker, star.x.tolist()) == ("star", [2])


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


WIDE = "model,p,q\nA,1,2\nB,3,4\n"


def test_a_wide_table_can_be_drawn_either_way_round_or_as_a_matrix():
    for keys, series, along in (
        ("category: model", ("p", "q"), ("A", "B")),
        ("series: model", ("A", "B"), ("p", "q")),
    ):
        scene = load(f"kind: bars\ny: '*'\n{keys}", WIDE).scene
        assert (scene.series, scene.panels[0].x.categories) == (series, along)
    (cells,) = load("kind: heatmap\ny: model\nvalue: [p, q]", WIDE).scene.panels[0].marks
    assert cells.values.tolist() == [[1, 2], [3, 4]]
    assert "`category` needs a column" in error_of("kind: bars\ny: p", WIDE)


@pytest.mark.parametrize(
    ("names", "keys", "expected"),
    [
        ("256 32 64", "", "32 64 256"),
        ("64 32 8", "", "64 32 8"),
        ("1.9 1.10 1.2", "", "1.9 1.10 1.2"),
        ("a b c", "sort: descending", "c b a"),
    ],
)
def test_the_order_of_categories(names, keys, expected):
    data = "c,y\n" + "".join(f"{name},{value}\n" for value, name in enumerate(names.split()))
    assert load(f"kind: bars\ncategory: c\ny: y\n{keys}", data).scene.panels[0].x.categories == tuple(
        expected.split()
    )


def test_a_value_logged_now_and_then_can_be_connected():
    (line,) = marks(load(CURVES + "gaps: connect", "x,y\n1,5\n2,\n3,4\n"), Line)
    assert line.x.tolist() == [1, 3]


def test_a_reference_line_can_be_aggregated():
    assert values(CURVES + "series: s\naggregate: mean", "x,y,s\n,4,base\n,6,base\n1,1,a\n", "y") == [5, 1]


def test_a_trackers_metrics_are_never_pooled():
    columns = [f"run - {metric}{end}" for metric in ("loss", "acc") for end in ("", "__MIN", "__MAX")]
    export = f"Step,{','.join(columns)}\n1,2,2,2,3,3,3\n"
    assert "mix several of `metric`: loss, acc" in error_of(
        "kind: curves\nx: step\ny: value\naggregate: mean", export
    )


def test_an_empty_stack_has_no_top_and_a_mean_no_noise():
    stacks = "kind: bars\ncategory: c\ny: y\npanel: p\nstack: true"
    assert values(stacks, "c,y,p\na,1,P\nb,2,P\nc,3,P\na,4,Q\nb,5,Q\n", "top") == [1, 2, 3, 4, 5]
    assert values("kind: bars\ncategory: c\ny: y\naggregate: mean", "c,y\na,0.1\na,0.2\na,-0.3\n", "y") == [0]


def test_a_fit_label_takes_numbers_inside_math():
    spec = "kind: trend\nx: x\ny: y\nfit: {label: '$x_{n}^{slope:.1e}, \\mathrm{slope} = {slope}$'}"
    assert (
        load(spec, "x,y\n1,1\n2,-1\n").scene.entries()[0].label
        == r"$x_{n}^{-2.0\times 10^{0}}, \mathrm{slope} = {-2}$"
    )


def test_a_diverging_colour_map_is_centred_on_zero():
    assert draw("kind: heatmap\nx: x\ny: s\nvalue: y\ncolors: RdBu", "x,s,y\n1,a,-1\n2,a,4\n").axes[
        1
    ].get_ylim() == (-4, 4)
