import pytest
from support import cli, edit, write

import figrepro
from figrepro.runner.pipeline import Pipeline

pytestmark = pytest.mark.usefixtures("folder")
CURVE, BARS = "{kind: curves, x: x, y: y, series: s", "{kind: bars, category: x, y: y, series: s"


def figure(*parts, keys=""):
    listed = "".join(f"  - {part}\n" for part in parts)
    return Pipeline.load(write(f"kind: subfigures\nsubfigures:\n{listed}{keys}"))


def test_subfigures_are_aligned_sized_tagged_and_share_one_legend():
    made = figure(CURVE + ", title: Loss}", BARS + "}", keys="widths: [2, 1]")
    drawn = made.picture.new_figure()
    first, second = drawn.axes
    assert first.bbox.width == pytest.approx(2 * second.bbox.width)
    assert first.bbox.intervaly == pytest.approx(second.bbox.intervaly)
    assert [panel.title for panel in made.scene.panels] == ["(a) Loss", "(b)"]
    assert len(drawn.legends) == 1 and not first.get_legend() and not second.get_legend()
    assert not made.findings()


def test_spans_line_up_with_the_cells_that_they_cover():
    made = figure(
        CURVE + ", span: {rows: 2}}", BARS + "}", BARS + "}", CURVE + ", span: 2}", keys="columns: 2"
    )
    tall, upper, lower, wide = (axes.bbox for axes in made.picture.new_figure().axes)
    assert (tall.y1, tall.y0, wide.x0, wide.x1) == pytest.approx((upper.y1, lower.y0, tall.x0, upper.x1))


def test_shared_ranges_hold_every_subfigure():
    made = figure(CURVE + ", where: {s: a}}", CURVE + ", where: {s: b}}", keys="share: y")
    first, second = made.picture.new_figure().axes
    assert first.get_ylim() == second.get_ylim() and first.get_ylim()[0] < 2 and first.get_ylim()[1] > 6


def test_an_included_spec_keeps_its_data_numbers_and_lines(folder):
    spec = "kind: curves\nx: x\ny: y\nnumbers: {top: max(y())}\nannotations: {text: '{top}', at: upper left}"
    write(spec, "x,y\n1,7\n2,8\n", "parts/inner")
    made = figure(
        "parts/inner.yaml", CURVE + ", panel: s}", keys="claims: [{says: S, check: max(y('inner')) == 8}]"
    )
    assert [panel.name for panel in made.scene.panels] == ["inner", "b / a", "b / b"]
    assert made.scene.panels[0].marks[-1].text == "8" and made.verdicts()[0].holds
    assert cli("accept", "figure.yaml").exit_code == cli("build", "figure.yaml", "-f", "pdf").exit_code == 0
    edit("parts/inner.csv", "1,7", "1,6")
    assert "y 7 → 6 (parts/inner.csv:2)" in cli("check", "figure.yaml").stdout
    assert "1 built" in cli("build", "figure.yaml", "-f", "pdf").stderr


def test_an_inline_subfigure_uses_the_figures_named_numbers():
    made = figure(CURVE + ", annotations: {text: '{top}', at: above}}", keys="numbers: {top: max(y())}")
    assert made.scene.panels[0].marks[-1].text == "6"


def test_subfigures_nest_and_are_lettered_throughout():
    made = figure(CURVE + "}", f"{{kind: subfigures, columns: 1, subfigures: [{BARS}}}, {BARS}}}]}}")
    assert [(panel.title, *panel.place) for panel in made.scene.panels] == [
        ("(a)", 0, 0, 2, 1),
        ("(b)", 0, 1, 1, 1),
        ("(c)", 1, 1, 1, 1),
    ]


def test_specs_that_include_each_other_are_refused(folder):
    (folder / "other.yaml").write_text("kind: subfigures\nsubfigures:\n  - figure.yaml\n")
    with pytest.raises(
        figrepro.FigreproError, match=r"other.yaml:3: .*figure.yaml → other.yaml → figure.yaml"
    ):
        figure("other.yaml")


def test_includes_that_multiply_are_refused(folder):
    write("kind: scatter\nx: x\ny: y", name="level0")
    for level in range(1, 30):
        (folder / f"level{level}.yaml").write_text(
            f"kind: subfigures\nsubfigures: [{f'level{level - 1}.yaml, ' * 2}]"
        )
    with pytest.raises(figrepro.FigreproError, match="over the limit of 200"):
        figure("level29.yaml")


@pytest.mark.parametrize(
    ("part", "keys", "expected"),
    [
        ("absent.yaml", "", "figure.yaml:4: there is no spec `absent.yaml`"),
        (CURVE + ", width: text}", "", "figure.yaml:4: a subfigure has no `width`"),
        (CURVE + ", span: 3}", "columns: 2", "figure.yaml:4: it spans 3 columns of 2"),
        (CURVE + ", name: a}", "", "figure.yaml:4: two subfigures are named `a`"),
        (CURVE + ", smoth: 1}", "", "figure.yaml:4: unknown key `smoth`"),
        (CURVE + "}", "columns: 2\nwidths: [1]", "figure.yaml:6: `widths` lists 1, but there are 2"),
        ("[1]", "", "figure.yaml:4: "),
    ],
)
def test_bad_subfigures_name_their_line(part, keys, expected):
    with pytest.raises(figrepro.FigreproError) as caught:
        figure(CURVE + "}", part, keys=keys)
    assert expected in str(caught.value)


def test_one_highlight_reaches_the_subfigures_that_have_the_name():
    without = "{kind: scatter, x: x, y: y}"
    made = figure(CURVE + "}", without, CURVE + ", highlight: a}", keys="highlight: b")
    strong = [{m.series for m in panel.marks if m.style.role == "highlight"} for panel in made.scene.panels]
    assert strong == [{"b"}, set(), {"a"}]
    with pytest.raises(figrepro.FigreproError, match=r"figure\.yaml:4: there is no `c` to highlight"):
        figure(CURVE + "}", keys="highlight: c")
