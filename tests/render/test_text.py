import io
import re
import shutil
from decimal import ROUND_HALF_UP, Decimal
from itertools import pairwise
from pathlib import Path

import matplotlib
import pypdfium2
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import CURVES, load, texts_of, warnings_of

from figrepro.paper.escape import latex
from figrepro.scene.number_text import format_number
from figrepro.scene.text import from_spec, runs_of

pytestmark = pytest.mark.usefixtures("folder")
EVERYWHERE = """\
kind: bars
category: {column: c, label: "ab **Bold** ab", rename: {p: "ab **Bold** ab", q: "*Ital*"}}
y: {column: y, label: "ab *Ital* ab"}
series: {column: s, rename: {a: "**Bold** ab $x$", b: "**Bold**"}}
legend: {title: "ab *Ital*"}
title: "ab ***Both*** ab"
reference_lines: [{y: 7, label: "*Ital* ab"}]
"""
BARS = "c,s,y\np,a,1\nq,a,2\np,b,3\nq,b,4\n"
FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")


def characters(pdf):
    """Each character of a PDF, with the name of its font and its box."""
    page = pypdfium2.PdfDocument(io.BytesIO(pdf))[0].get_textpage()
    for index in range(page.count_chars()):
        if (character := page.get_text_range(index, 1)).strip():
            yield character, page.get_textobj(index).get_font().get_base_name(), page.get_charbox(index)


def fonts_by_word(pdf):
    found = list(characters(pdf))
    text = "".join(character for character, _, _ in found)
    return [
        (word[0], found[word.start()][1].split("+")[-1]) for word in re.finditer("ab|Bold|Ital|Both", text)
    ]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("**Ours** (7B)", r"\textbf{Ours} (7B)"),
        ("(*E. coli*), ***both***", r"(\textit{E. coli}), \textbf{\textit{both}}"),
        ("**a *b* c**", r"\textbf{a }\textbf{\textit{b}}\textbf{ c}"),
        ("**a *b***", r"\textbf{a }\textbf{\textit{b}}"),
        ("**$x^*$ & A***", None),
        ("*of $a*b$*-like", r"\textit{of }\textit{$a*b$}-like"),
        (r"\*starred\*", "*starred*"),
    ],
)
def test_stars_make_emphasis_in_latex(typed, expected):
    assert latex(from_spec(typed)) == (expected or r"\textbf{$x^*$}\textbf{ \& A}*")


@pytest.mark.parametrize(
    "typed",
    [
        "x**2 + y**2",
        "p* and q*",
        "***",
        "a * b * c",
        "2*x*y",
        "*p < 0.05, **p < 0.01",
        "(*) or (**)",
        "*.a, *.b",
    ],
)
def test_other_stars_stay_as_typed(typed):
    assert runs_of(from_spec(typed)) == runs_of(typed)


def test_stars_in_data_stay_as_typed():
    assert "**b**" in texts_of(load(CURVES + "series: s", "x,y,s\n1,1,a\n1,2,**b**\n"))


@pytest.mark.parametrize("font", ["sans", "serif", "DejaVu Sans"])
def test_every_run_is_embedded_in_its_face(font):
    words = fonts_by_word(load(f"{EVERYWHERE}font: {font}", BARS).export("pdf", ""))
    faces = {(word, "Bold" in name, "Italic" in name or "Oblique" in name) for word, name in words}
    assert faces == {("ab", False, False), ("Bold", True, False), ("Ital", False, True), ("Both", True, True)}
    assert len(words) == 20


def test_runs_follow_each_other_within_the_measured_box():
    figure = load(CURVES + "title: 'QQ **WWW** *ZZ* KK'\nseries: s")
    boxes = [box for character, _, box in characters(figure.export("pdf", "")) if character in "QWZK"]
    (title,) = (text.corners for text in figure.picture.measured().texts if "W" in text.text)
    assert (boxes[0][0], boxes[-1][2]) == pytest.approx((title[:, 0].min(), title[:, 0].max()), abs=0.8)
    spaces = [after[0] - before[2] > 1.5 for before, after in pairwise(boxes)]
    assert spaces == [False, True, False, False, True, False, True, False]


def test_emphasis_is_outlined_or_editable_as_the_venue_wants():
    outlined = load(EVERYWHERE + "venue: aaai", BARS)
    assert not list(characters(outlined.export("pdf", "")))
    assert outlined.export("png", "") != load(EVERYWHERE.replace("***", "**") + "venue: aaai", BARS).export(
        "png", ""
    )
    svg = load(EVERYWHERE + "venue: nature", BARS).export("svg", "").decode()
    assert re.search(r'<text style="font-style: italic; font-weight: 700[^>]*Arial[^>]*>Both<', svg)


def test_a_font_file_takes_its_bold_from_beside_it(folder):
    shutil.copy(FONTS / "DejaVuSerif.ttf", folder)
    shutil.copy(FONTS / "DejaVuSerif-Bold.ttf", folder)
    spec = CURVES + "series: s\nlegend: none\nfont: DejaVuSerif.ttf\ntitle: "
    assert fonts_by_word(load(spec + "'**Bold**'").export("pdf", "")) == [("Bold", "DejaVuSerif-Bold")]
    assert "has no italic face" in warnings_of(spec + "'*Ital*'")[0]


@pytest.mark.parametrize("font", ["sans", "serif"])
def test_greek_math_copies_as_greek(font):
    title = r"$\alpha\Delta\boldsymbol{\theta}\mathbf{\Sigma}\mathrm{\mu}$"
    pdf = load(f"{CURVES}series: s\nfont: {font}\ntitle: {title}").export("pdf", "")
    assert "αΔθΣμ" in "".join(character for character, _, _ in characters(pdf))


@pytest.mark.parametrize(
    ("value", "style", "expected"),
    [
        (72.25, ".1f", "72.3"),
        (72.35, ".1f", "72.4"),
        (-2.5, "d", "−3"),
        (0.125, ".0%", "13%"),
        (0.285, ".0%", "29%"),
        (1.005e-7, ".2e", "1.01e-07"),
        (1234.5, "", "1235"),
        (1.0005, "", "1.001"),
        ((72.3 + 72.4) / 2, "+.1f", "+72.4"),
        (2.0**60, ",d", "1,152,921,504,606,846,976"),
    ],
)
def test_halves_round_away_from_zero(value, style, expected):
    assert format_number(value, style) == expected


@given(st.decimals(0, 10**6, places=4), st.integers(0, 5))
def test_rounding_is_that_of_the_decimal_as_typed(typed, places):
    assert format_number(float(typed), f".{places}f") == str(
        typed.quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    )


@pytest.mark.parametrize("label", ["From $5 to $10", "$5-$10", "Cost ($) over price ($)", "$/hour or $/day"])
def test_prices_that_become_math_are_warned_of(label):
    (warning,) = warnings_of(f"kind: curves\nx: x\nseries: s\ny: {{column: y, label: '{label}'}}")
    assert re.match(r"(?s)figure.yaml:4: `\$.*\$` is set as math.*`\\\$`", warning)


@pytest.mark.parametrize(
    "label", [r"From \$5 to \$10", "Costs $5", "$2x$ and $10^3$", "$5$ shots", "$(a, b)$"]
)
def test_real_math_and_lone_dollars_are_not(label):
    assert warnings_of(f"kind: curves\nx: x\nseries: s\ny: {{column: y, label: '{label}'}}") == []
