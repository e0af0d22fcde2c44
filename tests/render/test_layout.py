import numpy as np
import pandas as pd
import pytest
from support import CURVES, DATA, NAMES, draw, edit, error_of, load, page_size, texts_of, write

import figrepro
from figrepro.runner.pipeline import Pipeline

pytestmark = pytest.mark.usefixtures("folder")
TEX, MM = 72 / 72.27, 72 / 25.4
WIDTHS = {
    "neurips": (396, 396),
    "icml": (486, 234),
    "iclr": (396, 396),
    "acl": (160 * MM, 77 * MM),
    "cvpr": (495, 3.281 * 72),
    "aaai": (504, 238.5),
    "ieee": (516 * TEX, 252 * TEX),
    "acm": (506.3 * TEX, 241.1 * TEX),
    "nature": (183 * MM, 89 * MM),
}


def failures(figure):
    return [str(finding) for finding in figure.findings() if finding.fails]


def rows_of(figure):
    return len({round(axes.get_position().y0, 6) for axes in figure.picture.new_figure().axes})


@pytest.mark.parametrize("venue", WIDTHS)
@pytest.mark.parametrize("name", NAMES)
def test_every_figure_fits_every_venue(name, venue):
    figure = Pipeline.load(DATA / f"{name}.yaml", venue)
    assert failures(figure) == []
    assert figure.picture.measured().width == pytest.approx(WIDTHS[venue][name == "scatter"], abs=0.1)


@pytest.mark.parametrize(("width", "expected"), [("3.4in", 234), ("6in", 486), ("0.5", 243), ("column", 234)])
def test_an_absolute_width_gives_way_to_the_chosen_venue(width, expected):
    pdf = Pipeline.load(write(f"{CURVES}series: s\nwidth: {width}"), "icml").export("pdf", "")
    assert page_size(pdf)[0] == pytest.approx(expected)


def test_five_panels_with_gains_wrap_to_fit_neurips(shipped):
    spec = shipped / "figures_data/stacked_improvement.yaml"
    edit(spec, "labels: {", "labels: {show: [base, total, gain], ")
    edit(spec, "columns: 5", "columns: 5, tags: true")
    figure = Pipeline.load(spec, "neurips")
    assert (failures(figure), rows_of(figure)) == ([], 2)
    assert sum("+" in text for text in texts_of(figure)) == 20
    assert "(e) College Math" in texts_of(figure)


def test_a_long_legend_wraps_and_is_never_cropped():
    names = [
        f"A method with a name that is far too long for one line of a column, number {n}" for n in range(12)
    ]
    data = "s,x,y\n" + "".join(f'"{name}",{x},{n}\n' for n, name in enumerate(names) for x in (1, 2))
    figure = load(CURVES + "series: s\nvenue: icml", data)
    assert failures(figure) == []
    assert [text.replace("\n", " ") for text in texts_of(figure) if "\n" in text] == names


@pytest.mark.parametrize("limits", ["", ", limits: [0, 11]"])
@pytest.mark.parametrize("position", ["auto", "inside", "upper left", "lower right", "right", "bottom"])
def test_a_legend_stays_off_data_that_fills_the_panel(position, limits):
    data = "x,y,s\n" + "".join(f"{x},{y},series {y % 2}\n" for x in range(1, 11) for y in range(1, 11))
    figure = load(f"kind: scatter\nx: x\ny: {{column: y{limits}}}\nseries: s\nlegend: {position}", data)
    assert failures(figure) == []
    assert "series 0" in texts_of(figure)


@pytest.mark.parametrize("position", ["auto", "inside", "top left", "right", "bottom"])
def test_a_legend_title_has_its_room_and_wraps(position):
    title = "The peak learning rate of the schedule that each of these runs was trained with after warming up"
    figure = load(CURVES + f"series: s\nvenue: icml\nlegend: {{position: {position}, title: {title}}}")
    assert failures(figure) == []
    assert [text.replace("\n", " ") for text in texts_of(figure) if "\n" in text] == [title]


def test_series_that_are_bare_numbers_are_titled_by_their_column():
    rates = "x,y,lr\n1,2,0.01\n2,3,0.01\n1,4,3e-4\n2,6,3e-4\n"
    assert "lr" in texts_of(load(CURVES + "series: lr", rates))
    assert "lr" not in texts_of(load(CURVES + "series: lr\nlegend: {title: ''}", rates))
    assert "s" not in texts_of(load(CURVES + "series: s"))


def test_a_series_can_be_drawn_without_a_legend_entry():
    axes = draw(CURVES + "series: s\nlegend: {omit: a}").axes[0]
    assert (len(axes.lines), [text.get_text() for text in axes.get_legend().get_texts()]) == (2, ["b"])
    assert draw(CURVES + "series: s\nlegend: {omit: [a, b]}").axes[0].get_legend() is None
    assert "figure.yaml:5: the data has no series `c`" in error_of(CURVES + "series: s\nlegend: {omit: c}")


@pytest.mark.parametrize("seed", range(4))
def test_point_labels_avoid_each_other_and_the_points(seed):
    points = np.random.default_rng(seed).random((25, 2))
    data = "x,y,n\n" + "".join(f"{x},{y},Model {n}\n" for n, (x, y) in enumerate(points))
    figure = load("kind: scatter\nx: x\ny: y\nlabel: n", data)
    assert failures(figure) == []
    axes = figure.picture.new_figure().axes[0]
    assert len(axes.texts) == 25
    assert not any(
        text.get_window_extent().count_contains(axes.transData.transform(points)) for text in axes.texts
    )


def test_a_label_that_does_not_fit_its_segment_moves_out():
    texts = (
        draw("kind: improvement\ncategory: c\nbase: a\ntotal: b", "c,a,b\nsmall,1.25,50\nlarge,60,90\n")
        .axes[0]
        .texts
    )
    places = {text.get_text(): text.get_position()[0] for text in texts}
    assert places["60"] == pytest.approx(30)
    assert 50 < places["1.25 →"] < places["50"]


def test_the_frame_gives_way_to_a_bar_label_that_fixed_limits_push_across_it():
    spec = "kind: bars\ncategory: c\ny: {column: y, limits: [0, 100]}\nlabels: true\nframe: box"
    texts = draw(spec, "c,y\nlow,50\nhigh,97\n").axes[0].texts
    assert [text.get_text() for text in texts if text.get_bbox_patch()] == ["97"]


def test_long_titles_wrap_and_crowded_ticks_turn_or_thin_out():
    title = "A title that goes on for a good deal longer than one narrow column can hold on a line"
    ticks = np.arange(0, 10, 0.125).tolist()
    data = "c,y\n" + "".join(f"benchmark-{n},{n + 1}\n" for n in range(10))
    figure = load(
        f"kind: bars\ncategory: c\ny: {{column: y, ticks: {ticks}}}\ntitle: {title}",
        data,
    )
    axes = figure.picture.new_figure().axes[0]
    assert failures(figure) == []
    assert "\n" in axes.get_title() and axes.get_title().replace("\n", " ") == title
    assert [label.get_rotation() for label in axes.get_xticklabels()] == [45] * 10
    assert 2 < len(axes.get_yticks()) < 80


@pytest.mark.parametrize(
    ("axis", "ends", "expected"),
    [
        ({}, (0, 2e6), ["0", "1M", "2M"]),
        ({"format": ".0%"}, (0, 1), ["0%", "100%"]),
        ({"scale": "log"}, (1e-6, 1e-3), ["10⁻⁶", "10⁻³"]),
        ({"scale": "log2"}, (1024, 65536), ["1K", "64K"]),
        ({"ticks": {1: "one", 2: "two"}}, (1, 2), ["one", "two"]),
        ({}, (-1, 1.5), ["−1.0", "0.0"]),
    ],
)
def test_tick_labels(axis, ends, expected):
    plot = figrepro.plot(pd.DataFrame({"x": ends, "y": 1}), kind="scatter", x={"column": "x", **axis}, y="y")
    assert set(expected) <= {label.get_text() for label in plot.draw().axes[0].get_xticklabels()}


def test_shared_panels_have_one_range():
    first, second = draw(CURVES + "panel: {column: s, share: y}").axes
    assert first.get_ylim() == second.get_ylim() == pytest.approx((1.8, 6.2))


def test_long_names_beside_bars_wrap_and_leave_room_for_the_bars():
    data = "c,y\n" + "".join(
        f"Without the auxiliary load balancing loss in layer {n},{n + 1}\n" for n in range(6)
    )
    figure = load("kind: bars\ncategory: c\ny: y\ndirection: horizontal\nvenue: aaai", data)
    axes = figure.picture.new_figure().axes[0]
    assert (failures(figure), len(axes.get_yticks())) == ([], 6)
    assert axes.get_position().width > 0.5


@pytest.mark.parametrize("panels", [4, 12])
def test_panels_are_over_an_inch_tall_with_three_ticks(panels):
    data = "x,y,p\n" + "".join(f"{x * 997},{n + x / 3},{n}\n" for n in range(panels) for x in range(20))
    figure = draw(CURVES + "panel: p\nvenue: neurips", data)
    assert min(axes.bbox.height for axes in figure.axes) > 1.2 * figure.dpi
    assert min(len(ticks) for axes in figure.axes for ticks in (axes.get_xticks(), axes.get_yticks())) >= 3
