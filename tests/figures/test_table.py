"""`kind: table`: its cells, and the same cells in Markdown, LaTeX and a picture."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import cli, edit, error_of, load, texts_of, values, write

import figrepro
from figrepro.scene.venues import VENUES

needs_tex = pytest.mark.skipif(
    not all(map(shutil.which, ("pdflatex", "pdftotext"))),
    reason="compiling LaTeX needs pdflatex and poppler-utils",
)
LONG = "kind: table\nrow: m\ncolumn: b\nvalue: v\n"
SCORES = "m,b,v\nBase,A,71.5\nBase,B,0.250\nOurs,A,80\nOurs,B,0.125\nOld,A,79.96\nOld,B,0.5\n"
WIDE = "kind: table\nrow: m\nvalue: '*'\n"
TYPED = "m,Acc,Time (s)\nBase,91.2 ± 0.4,120\nOurs,94.1 ± 0.2,45\nTiny,,45\n"
GROUPED = "size,m,task,b,v\n7B,Base,Math,A,1\n7B,Ours,Math,A,2\n70B,Base,Math,A,3\n70B,Ours,Math,A,4\n"
GROUPED += "7B,Base,Code,B,5\n7B,Ours,Math,C,6\n"
TWO_LEVELS = "kind: table\nrow: {column: m, group: size}\ncolumn: {column: b, group: task}\nvalue: v\n"
MANY = "m,b,v\n" + "".join(f"{m},Benchmark number {b},{b}.5\n" for m in ("Base", "Ours") for b in range(24))
NASTY = ["[x] a_b & 50% #1", r"\input{x} $5 ^~", "*a* | <b> `c`"]
pytestmark = [pytest.mark.usefixtures("folder"), pytest.mark.filterwarnings("ignore:.*missing value")]


def cells(spec, data):
    """The rows of the Markdown table, without its rule."""
    lines = [
        line for line in load(spec, data).export("md", "t").decode().splitlines() if line.startswith("|")
    ]
    return [[cell.strip() for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in (lines[0], *lines[2:])]


def test_each_column_keeps_its_typed_decimals_and_has_its_best_in_bold():
    assert cells(LONG + "best: max", SCORES) == [
        ["m", "A", "B"],
        ["Base", "71.50", "0.250"],
        ["Ours", "**80.00**", "0.125"],
        ["Old", "79.96", "**0.500**"],
    ]


def test_values_that_print_alike_are_tied():
    spec = LONG + "best: {of: max, second: true}\ncolumns: {A: .1f}"
    assert [row[1] for row in cells(spec, SCORES + "Last,A,3\n")[1:]] == [
        "<ins>71.5</ins>",
        "**80.0**",
        "**80.0**",
        "3.0",
    ]


def test_rows_may_be_what_is_compared():
    spec = "kind: table\nrow: b\ncolumn: m\nvalue: v\nbest: {of: max, per: row}\nrows: {B: {best: min}}"
    assert cells(spec, SCORES)[1:] == [
        ["A ↑", "71.50", "**80.00**", "79.96"],
        ["B ↓", "0.250", "**0.125**", "0.500"],
    ]


def test_decimals_are_even_along_the_lines_that_hold_like_numbers():
    assert cells("kind: table\nrow: b\ncolumn: m\nvalue: v", SCORES)[1][1:] == ["71.50", "80.00", "79.96"]


def test_a_wide_file_with_typed_spreads_a_gap_and_a_column_where_less_is_better():
    assert cells(WIDE + "best: max\ncolumns: {Time (s): {best: min}}\nhighlight: Ours", TYPED) == [
        ["m", "Acc ↑", "Time (s) ↓"],
        ["Base", "91.2 ± 0.4", "120"],
        ["**Ours**", "**94.1** ± 0.2", "**45**"],
        ["Tiny", "–", "**45**"],
    ]


@pytest.mark.parametrize(
    ("value", "typed", "printed"),
    [
        ("v", ["94.1%", "7%"], ["94.1%", "7.0%"]),
        ("{column: v, percent: true}", ["0.941", "0.07"], ["94.1", "7.0"]),
        ("v", ["0.8123456789", "0.5"], ["0.812", "0.500"]),
        ("v", ["1.5 ± 0.25", "-2"], ["1.50 ± 0.25", "−2.00"]),
        ("v", ["3e-4", "1e-5"], ["3.00e-04", "1.00e-05"]),
        ("v", ["1234567", "12"], ["1,234,567", "12"]),
        ("v", ["1234567.89", "0.5"], ["1,234,567.89", "0.50"]),
        ("v", ["1e-1", "1e-5"], ["0.10000", "0.00001"]),
        ("v", ["1998", "2024"], ["1998", "2024"]),
    ],
)
def test_how_numbers_are_printed(value, typed, printed):
    data = "m,v\n" + "".join(f"r{index},{cell}\n" for index, cell in enumerate(typed))
    assert [row[1] for row in cells(f"kind: table\nrow: m\nvalue: {value}", data)[1:]] == printed


def test_a_mean_and_its_spread_over_seeds():
    runs = np.random.default_rng(0).normal(80, 0.05, 5)
    spec, data = LONG + "aggregate: mean\nspread: se", "m,b,v\n" + "".join(f"a,A,{run}\n" for run in runs)
    assert cells(spec, data)[1][1] == f"{runs.mean():.3f} ± {stats.sem(runs):.3f}"
    assert values(spec, data, "high") == pytest.approx([runs.mean() + stats.sem(runs)])
    assert cells(spec.replace("se", "minmax"), data)[1][1].endswith(
        rf"\[{runs.min():.2f}, {runs.max():.2f}\]"
    )


def test_a_row_may_stand_aside_and_a_lone_value_is_not_the_best():
    assert values(LONG + "best: max\nrows: {Ours: {best: none}}", SCORES, "best") == [0, 0, 1, 1]
    assert cells(LONG + "best: max", "m,b,v\na,A,1\n")[1] == ["a", "1"]


def test_two_levels_of_headings():
    spec = TWO_LEVELS + "best: {of: max, within_groups: true}"
    names, first, *_ = zip(*cells(spec, GROUPED), strict=True)
    assert names == ("m", "*7B*", "Base", "Ours", "*70B*", "Base", "Ours")
    assert first == ("Math / A", "", "1", "**2**", "", "3", "**4**")
    source = load(spec, GROUPED).export("tex", "t").decode()
    assert r"& \multicolumn{2}{c}{Math} & \multicolumn{1}{c}{Code} \\" in source
    assert r"\cmidrule(lr){2-3} \cmidrule(lr){4-4}" in source


def test_a_wide_file_takes_its_groups_from_a_column_and_from_the_spec():
    spec = "kind: table\nrow: {column: m, group: size}\nvalue: '*'\ncolumns: {A: {group: Math}}"
    assert cells(spec, "size,m,A,B\n7,Base,1,2\n")[:2] == [["m", "Math / A", "B"], ["*7*", "", ""]]


def test_data_is_no_markup_in_markdown():
    rows = cells(LONG, "m,b,v\n" + "".join(f"{name},A,1\n" for name in NASTY))
    assert [re.sub(r"\\(.)", r"\1", row[0]) for row in rows[1:]] == NASTY
    assert not any(set(re.sub(r"\\.", "", row[0])) & set("[]*_|<>`$&#~") for row in rows[1:])


def test_a_chart_in_markdown_is_a_link_to_its_picture():
    cli("build", write("kind: curves\nx: x\ny: y\nseries: s\ncaption: 1. A_b"), "-f", "md")
    text = Path("figures/figure.md").read_text()
    assert "](figure.png)" in text and text.endswith("1\\. A\\_b\n") and Path("figures/figure.png").exists()


@needs_tex
@pytest.mark.parametrize("packages", ["booktabs", "booktabs,colortbl"])
def test_the_latex_compiles_and_says_what_the_data_says(packages):
    keys = "best: {of: max, second: true}\nhighlight: Ours\ncaption: Up {gain} on $\\alpha$\n"
    write(LONG + keys + 'numbers: {gain: \'value("Ours", "A") - value("Base", "A")\'}', SCORES, "scores")
    write(LONG, "m,b,v\n" + "".join(f"{name},{name},1e-9\n" for name in NASTY), "nasty")
    write(TWO_LEVELS, GROUPED, "levels"), write(LONG, MANY, "many")
    assert cli("build", ".", "-f", "tex").exit_code == 0
    tables = "".join(rf"\input{{figures/{name}}}" for name in ("scores", "nasty", "levels", "many"))
    Path("paper.tex").write_text(
        rf"\documentclass{{article}}\usepackage{{graphicx,{packages}}}\input{{figures/figrepro-numbers}}"
        rf"\begin{{document}}Gain \figval{{scores}}{{gain}}.{tables}\end{{document}}"
    )
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "paper.tex"]
    log = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0 and "Overfull" not in log.stdout, log.stdout
    text = subprocess.run(
        ["pdftotext", "-layout", "paper.pdf", "-"], capture_output=True, encoding="utf-8"
    ).stdout
    text = " ".join(text.split())
    for words in (
        "Gain 8.5.",
        "Table 1: Up 8.5 on α",
        "Ours 80.00 0.125",
        "[x] a",
        "& 50% #1",
        r"\input{x} $5",
        "23.5",
    ):
        assert words in text
    assert r"\newlabel{tab:scores}{{1}" in Path("paper.aux").read_text()


def test_the_picture_has_the_same_cells():
    figure = load(WIDE + "best: max", TYPED)
    assert {"Acc", "Tiny", "–", "91.2 ± 0.4", "120"} <= set(texts_of(figure))
    assert figure.alt.startswith("Table") and "94.1 (Ours, Acc)" in figure.alt


@pytest.mark.parametrize("venue", ["icml", "nature", "neurips"])
def test_a_table_too_wide_for_the_page_is_set_in_parts(venue):
    figure = load(LONG + f"venue: {venue}", MANY)
    assert figure.scene.page.width == VENUES[venue].text_width
    texts = texts_of(figure)
    assert texts.count("Ours") > 1 and texts.count("23.5") == 2 and not figure.findings()


def test_a_changed_cell_fails_the_baseline_by_name_and_so_does_a_new_format():
    spec = write(LONG + 'best: max\nclaims: [{says: Ours leads, check: \'best("Ours", "A") == 1\'}]', SCORES)
    assert cli("accept", spec).exit_code == cli("check", spec).exit_code == 0
    edit(spec, "best: max", "best: max\ncolumns: {B: .1f}")
    assert "format" in cli("check", spec).output
    edit("figure.csv", "Old,A,79.96", "Old,A,81")
    output = cli("check", spec).output
    assert "79.96 → 81" in output and "Ours leads" in output


def test_build_check_notices_a_cell_that_prints_differently():
    spec = write(LONG + "formats: [md, svg]", SCORES)
    cli("build", spec)
    assert cli("build", spec, "--check").exit_code == 0
    edit("figure.csv", "0.250", "0.2500")
    output = cli("build", spec, "--check").output
    assert "figure.md" in output and "figure.svg" in output


def test_from_python():
    rows = pd.DataFrame({"m": ["a", "b"], "x": [1.5, 2.25], "y": [3, 4]})
    figrepro.plot(rows, kind="table", row="m", value=["x", "y"], best="min").save("out.md")
    assert re.search(r"\| a +\| \*\*1\.50\*\* \| \*\*3\*\* \|", Path("out.md").read_text())


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ("columns: {C: .1f}", "no column `C`"),
        ("rows: {Ours: {best: min}}", "per: row"),
        ("highlight: Theirs", "Theirs"),
        ("spread: sd", "aggregate"),
        ("reference_lines: {y: 1}", "no axes"),
        ("layers: [{kind: table}]", "no axes"),
    ],
)
def test_bad_tables(keys, words):
    message = error_of(LONG + keys, SCORES)
    assert words in message and "figure.yaml:5" in message


def test_two_rows_for_one_cell_are_refused():
    assert "lines 2 and 8" in error_of(LONG, SCORES + "Base,A,1\n")


def test_markdown_that_somebody_wrote_is_not_replaced():
    Path("README.md").write_text("# Mine")
    with pytest.raises(figrepro.FigreproError, match="not written by figrepro"):
        figrepro.load(write(LONG, SCORES)).save("README.md")


def test_new_keeps_every_measure_of_a_wide_file_with_two_columns_of_names():
    Path("a.csv").write_text(
        "size,model,A,B\nsmall,Base,1.5,2\nsmall,Ours,3,4.5\nbig,Base,5,6\nbig,Ours,7,8\n"
    )
    assert cli("new", "a.csv", "--kind", "table").exit_code == 0
    assert sorted(figrepro.load("a.yaml").values().value) == [1.5, 2, 3, 4.5, 5, 6, 7, 8]


def test_panels_are_whole_tables_one_above_another():
    figure = load("kind: table\nrow: m\ncolumn: b\nvalue: v\npanel: size", GROUPED)
    upper, lower = (axes.get_position() for axes in figure.picture.new_figure().axes)
    assert upper.y0 > lower.y1 and figure.export("tex", "t").count(b"toprule") == 2
