"""Cells with a spread or a percent sign, all the way to a figure's numbers."""

import pytest
from support import error_of, load, values, warnings_of

from figrepro.scene.marks import Band

DATA = "x,y,z\n1,94.1 ± 0.2,80 ± 1\n2,**95** ± 0.5,81 ± 2\n"
BARS = "kind: bars\ncategory: x\ny: y\n"
pytestmark = pytest.mark.usefixtures("folder")


@pytest.mark.parametrize(
    ("spec", "whiskers"),
    [
        (BARS, True),
        ("kind: dots\ncategory: x\ny: y", True),
        ("kind: scatter\nx: x\ny: y", True),
        ("kind: curves\nx: x\ny: y", False),
        ("kind: curves\nx: x\ny: y\nerrorbars: {error: y}", True),
    ],
)
def test_a_typed_spread_is_drawn(spec, whiskers):
    [band] = [mark for mark in load(spec, DATA).scene.panels[0].marks if isinstance(mark, Band)]
    assert (band.low.tolist(), band.high.tolist(), band.whiskers) == ([93.9, 94.5], [94.3, 95.5], whiskers)


def test_the_spreads_of_a_wide_table_follow_their_values():
    assert sorted(values("kind: bars\ncategory: x\ny: [y, z]", DATA, "high")) == [81, 83, 94.3, 95.5]


def test_a_spread_that_cannot_be_drawn_is_a_warning_until_the_spec_declines_it():
    [warning] = warnings_of(BARS + "aggregate: mean", DATA)
    assert "± in the cells is not drawn" in warning and "`errorbars: null`" in warning
    assert not warnings_of(BARS + "aggregate: mean\nerrorbars: null", DATA)
    assert not values(BARS + "errorbars: null", DATA, "low")


@pytest.mark.parametrize("setting", ["percent: true", "format: .0%"])
def test_a_percentage_is_not_multiplied_again(setting):
    message = error_of(f"kind: bars\ncategory: x\ny: {{column: y, {setting}}}", "x,y\na,5.2%\n")
    assert "figure.csv:2 is a percentage already" in message


def test_a_table_prints_the_spread_as_typed():
    text = load("kind: table\nrow: x\nvalue: [y, z]", DATA).export("md", "figure")
    assert "94.1 ± 0.2" in text.decode()


def test_a_spread_in_x_gives_error_bars_in_x():
    assert values("kind: scatter\nx: z\ny: x", DATA, "x_high") == [81, 83]
