import pytest
from render.inspection import faults_of
from render.random_specs import KINDS, MODELS, random_spec
from support import CURVES, draw, load, texts_of

import figrepro

pytestmark = pytest.mark.usefixtures("folder")
BARS = "kind: bars\ncategory: c\ny: y\n"
NAMED_CURVES = "x,y,s\n" + "".join(
    f"{x},{x * slope},{name}\n"
    for name, slope in zip(MODELS, (1, 1.02, 1.04, 3, 5), strict=False)
    for x in range(6)
)


def faults(figure):
    """Those that lint fails, and those that can be seen without it."""
    failures = [str(finding) for finding in figure.findings() if finding.fails]
    return failures + faults_of(figure.picture.new_figure(), figure.scene)


def labels_of(spec, data):
    return [text.get_text() for text in draw(spec, data).axes[0].texts]


@pytest.mark.filterwarnings("ignore::figrepro.FigreproWarning")
@pytest.mark.parametrize("seed", range(100, 100 + len(KINDS)))
def test_a_random_figure_can_be_read(seed):
    table, keys = random_spec(seed, most_panels=3, most_series=4)
    plot = figrepro.plot(table, **keys)
    assert faults(plot._figure) == []


def test_the_inspection_sees_each_kind_of_fault():
    plot = load(BARS + "series: s\nlabels: true", "c,s,y\np,a,1\nq,a,2\np,b,3\nq,b,4\n")
    figure = plot.picture.new_figure()
    axes = figure.axes[0]
    axes.axhline(axes.texts[0].get_position()[1])
    axes.set_yticks([2.5], ["2"])
    axes.set_xticks([0], ["p"])
    axes.legend([axes.patches[0], axes.patches[1]], "ab", loc="upper left")
    expected = ["a mark behind `1`", "tick `2` at 2.5", "no name for `q`", "`a` looks like `b`"]
    assert faults_of(figure, plot.scene) == expected


@pytest.mark.parametrize("kind", ["bars\ncategory: x", "area\nx: x", "curves\nx: x", "scatter\nx: x"])
def test_twenty_series_differ_in_more_than_a_marker(kind):
    data = "x,y,s\n" + "".join(f"{x},{n + x},model {n}\n" for n in range(20) for x in (1, 2))
    figure = load(f"kind: {kind}\ny: y\nseries: s", data)
    assert faults(figure) == []
    assert not any(mark.style.hatch for mark in figure.scene.panels[0].marks)  # So old baselines hold.
    if kind.startswith("curves"):
        lines = figure.picture.new_figure().axes[0].lines
        assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == 20


def test_series_without_a_legend_keep_the_one_look_that_they_were_given():
    lines = draw(CURVES + "series: s\nlegend: none\nstyles: {'*': {color: gray, marker: none}}").axes[0].lines
    assert {line.get_linestyle() for line in lines} == {"-"}


@pytest.mark.parametrize(
    "keys", ["reference_lines: [{y: 10.3}]", "errorbars: {error: e}\nstack: true\nseries: c"]
)
def test_bar_labels_keep_off_rules_and_error_bars(keys):
    figure = load(f"{BARS}labels: true\n{keys}", "c,y,e\na,10,5.5\nb,20,1\n")
    assert faults(figure) == []
    assert not any(text.get_bbox_patch() for text in figure.picture.new_figure().axes[0].texts)


def test_a_rule_with_no_clear_stretch_is_labelled_past_its_end():
    figure = load(BARS + "reference_lines: [{y: 5, label: Chance level}]", "c,y\na,10\nb,9\nc,8\n")
    axes = figure.picture.new_figure().axes[0]
    assert faults(figure) == []
    assert axes.texts[0].get_window_extent().x0 > axes.bbox.x1


@pytest.mark.filterwarnings("ignore::figrepro.FigreproWarning")
def test_a_rule_out_of_view_leaves_no_label():
    spec = (
        "kind: bars\ncategory: c\ny: {column: y, limits: [0, 10]}\nreference_lines: [{y: 50, label: Human}]"
    )
    assert labels_of(spec, "c,y\na,1\n") == []


def test_no_label_past_a_stack_reads_as_its_total():
    data = "c,s,y\nA,p,5\nA,q,0.05\nB,p,0\nB,q,4\nC,p,0.05\n"
    assert sorted(labels_of(BARS + "series: s\nstack: true\nlabels: true", data)) == [
        "(0.05)",
        "0.05",
        "4.00",
        "5.00",
    ]


@pytest.mark.parametrize(
    ("show", "row", "expected"), [("[base, total]", "4,-3", "4"), ("base", "0.1,50", "from 0.1")]
)
def test_no_arrow_points_at_nothing(show, row, expected):
    labels = labels_of(
        f"kind: improvement\ncategory: c\nbase: a\ntotal: b\nlabels: {show}", f"c,a,b\nA,{row}\n"
    )
    assert expected in labels
    assert not any("→" in label for label in labels)


@pytest.mark.parametrize(
    "keys",
    [
        "",
        "frame: box\nreference_lines: [{y: 5.1, label: Chance}]",
        "panel: p",
        "layers: [{kind: curves, y: x, axis: right, series: p}]",
    ],
)
def test_lines_are_named_at_their_ends_in_their_order(keys):
    data = NAMED_CURVES.replace("\n", ",all\n").replace("s,all", "s,p", 1)
    figure = load(f"{CURVES}series: s\naggregate: mean\nlegend: ends\n{keys}", data)
    drawn = figure.picture.new_figure()
    levels = {
        text.get_text().strip(): text.get_position()[1]
        for text in drawn.axes[0].texts
        if text.get_text() in MODELS
    }
    assert sorted(levels, key=levels.get) == MODELS[:5]
    assert not drawn.legends
    assert not drawn.axes[0].get_legend()
    assert [finding for finding in figure.findings() if finding.fails] == []


def test_a_line_that_stops_early_is_named_where_it_stops():
    axes = draw(CURVES + "series: s\nlegend: ends", NAMED_CURVES + "0,10,early\n1,20,early\n").axes[0]
    (label,) = (text for text in axes.texts if text.get_text() == "early")
    assert label.get_position() == pytest.approx((1, 20), abs=1)


def test_the_right_axis_shares_its_colour_and_its_name_with_its_series():
    figure = load(CURVES + "layers: [{kind: curves, y: t, axis: right}]", "x,y,t\n1,2,90\n2,1,95\n")
    right = figure.picture.new_figure().axes[1]
    assert "t (right axis)" in texts_of(figure)
    assert right.yaxis.label.get_color() == right.get_yticklabels()[0].get_color() != "black"


@pytest.mark.parametrize(("direction", "side"), [("vertical", 0), ("horizontal", 1)])
def test_outer_names_stand_beyond_the_middle_of_their_categories(direction, side):
    data = "g,c,y\nSmall,a,1\nSmall,b,2\nSmall,c,2\nLarge models,a,3\nLarge models,b,4\n"
    figure = load(
        f"kind: bars\ncategory: {{column: c, group: g, label: Size}}\ny: y\ndirection: {direction}", data
    )
    texts = figure.picture.new_figure().axes[0].texts
    assert [text.get_position()[side] for text in texts] == pytest.approx([1, 3.5])
    assert faults(figure) == []


def test_nature_has_bare_bold_panel_letters():
    figure = load(CURVES + "panel: {column: s, tags: true, rename: {a: One, b: Two}}\nvenue: nature")
    panels = figure.picture.new_figure().axes
    letters = [
        (text.get_text(), text.get_fontsize(), text.get_fontweight())
        for axes in panels
        for text in axes.texts
    ]
    assert letters == [("a", 8, "bold"), ("b", 8, "bold")]
    assert ([axes.get_title() for axes in panels], figure.findings()) == (["One", "Two"], [])


def test_aaai_has_no_stroke_under_half_a_point():
    spec = CURVES + "series: s\nvenue: aaai\nstyles: {'*': {marker_size: 1.5}"
    assert min(line.get_markeredgewidth() for line in draw(spec + "}").axes[0].lines) == 0.5
    assert [finding.rule for finding in load(spec + ", a: {line_width: 0.4}}").findings()] == ["hairline"]


def test_a_legend_in_the_gap_of_a_line_covers_nothing():
    data = "x,y,s\n0,1,a\n1,1,a\n2,,a\n9,1,a\n10,1,a\n"
    with pytest.warns(figrepro.FigreproWarning, match="missing"):
        assert load(CURVES + "series: s\nlegend: {at: [0.5, 0.5]}", data).findings() == []


def test_an_inset_leaves_the_legend_its_corner():
    spec = CURVES + "series: s\nlegend: upper left\ninsets: [{zoom: {x: [0, 1]}}]\nwidth: 4in"
    figure = load(spec, NAMED_CURVES)
    axes = figure.picture.new_figure().axes[0]
    assert axes.bbox.fully_contains(*axes.get_legend().get_window_extent().p1)
    assert figure.findings() == []


def test_a_table_of_thumbnails_has_fine_lines_and_a_scale():
    cells = [
        f"row {row},{column},{x},{x % 7}" for row in (1, 2) for column in range(13) for x in (0, 9000, 19_000)
    ]
    figure = load(CURVES + "panel: {column: c, row: r}\nwidth: 4in", "\n".join(["r,c,x,y", *cells]))
    panels = figure.picture.new_figure().axes
    assert {(line.get_marker(), line.get_linewidth()) for axes in panels for line in axes.lines} == {
        ("none", 0.6)
    }
    assert [label.get_text() for label in panels[-1].get_xticklabels()] == ["0", "15K"]
    assert figure.findings() == []
