from datetime import UTC, datetime
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import draw, load

from figrepro.scene import Axis, scale_for

pytestmark = pytest.mark.usefixtures("folder")


def y_ticks(keys, *values):
    data = "x,y\n" + "".join(f"{x},{y}\n" for x, y in enumerate(values))
    axes = draw(f"kind: curves\nx: x\ny: {{column: y, {keys}}}", data).axes[0]
    return [label.get_text() for label in axes.get_yticklabels()]


@pytest.mark.parametrize(
    ("keys", "values", "expected"),
    [
        ("format: .0f", (70.9, 73.4), "71 72 73"),
        ("format: .0%", (0.909, 0.934), "91% 92% 93%"),
        ("format: .0f", (71.2, 71.6), "71.2 71.3 71.4 71.5 71.6"),
        ("format: d, ticks: [0, 0.5, 1]", (0, 1), "0.0 0.5 1.0"),
        ("format: .0%, ticks: [0.125, 0.25]", (0.1, 0.3), "12.5% 25.0%"),
        ("format: .2f, ticks: [0.333333333333, 1]", (0, 1), "0.33 1.00"),
        ("format: .0f, scale: log", (0.01, 10), "0.01 0.1 1 10"),
        ("format: .0e, ticks: [1000, 1500]", (900, 1600), "1.0e+03 1.5e+03"),
        ("ticks: [1000000, 1234567]", (1e6, 2e6), "1000000 1234567"),
    ],
)
def test_a_tick_says_where_it_is(keys, values, expected):
    assert y_ticks(keys, *values) == expected.split()


@pytest.mark.parametrize("years", [(2021, 2022, 2023), (2023, 2024), (1, 2, 3, 4)])
def test_whole_places_get_whole_ticks(years):
    data = "x,y\n" + "".join(f"{year},{year / 7}\n" for year in years)
    axes = draw(f"kind: curves\nx: x\ny: y\nreference_lines: [{{x: {years[0]}.5}}]", data).axes[0]
    assert [label.get_text() for label in axes.get_xticklabels()] == list(map(str, years))


def time_ticks(start, end, count=5, **keys):
    scale = scale_for(Axis(scale="time", **keys))
    low, high = (datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp() for text in (start, end))
    return "|".join(scale.tick_texts(scale.tick_values(low, high, count))).replace("\n", "/")


@pytest.mark.parametrize(
    ("start", "end", "keys", "expected"),
    [
        ("1850-01-01", "2024-01-01", {}, "1850|1900|1950|2000"),
        ("2023-09-15", "2024-07-15", {}, "Nov/2023|Jan/2024|Mar|May|Jul"),
        ("2024-02-18", "2024-03-20", {}, "19 Feb/2024|26 Feb|4 Mar|11 Mar|18 Mar"),
        (
            "2024-03-05T20:00",
            "2024-03-06T07:00",
            {"count": 3},
            "21:00/5 Mar 2024|00:00/6 Mar 2024|03:00|06:00",
        ),
        (
            "2024-03-30T23:00",
            "2024-03-31T02:00",
            {"zone": "Europe/Paris"},
            "00:00/31 Mar 2024|00:30|01:00|01:30|03:00|03:30|04:00",
        ),
        ("2022-11-01", "2024-02-01", {"format": "%Y"}, "2023|2024"),
        ("2024-01-01", "2024-03-05", {"format": "%Y", "count": 2}, "Jan/2024|Feb|Mar"),
    ],
)
def test_time_ticks_suit_the_span(start, end, keys, expected):
    assert time_ticks(start, end, **keys) == expected


@given(
    st.floats(-2e9, 4e9),
    st.floats(-3, 10.5),
    st.integers(4, 8),
    st.sampled_from(["", "Asia/Kolkata", "America/New_York"]),
)
def test_any_span_of_time_gets_a_few_ticks_that_differ(start, magnitude, count, zone):
    scale = scale_for(Axis(scale="time", zone=zone))
    values = scale.tick_values(start, start + 10**magnitude, count)
    assert 2 <= len(values) <= count + 3
    assert all(one != other for one, other in pairwise(scale.tick_texts(values)))


def bars_of(names, keys=""):
    data = "c,y\n" + "".join(f"{name},{row + 1}\n" for row, name in enumerate(names))
    return load(f"kind: bars\ncategory: c\ny: y\n{keys}", data)


@pytest.mark.parametrize("direction", ["horizontal", "vertical"])
def test_one_long_name_costs_no_other_its_place(direction):
    names = [f"task_{letter}" for letter in "abcdefghijk"]
    names.insert(3, "reading_comprehension_with_very_long_passages_and_distractors")
    figure = bars_of(names, f"direction: {direction}")
    assert set(names) <= {text.text.replace("\n", "") for text in figure.picture.measured().texts}
    assert figure.findings() == []


def test_a_heat_map_grows_until_every_row_is_named():
    data = "r,c,v\n" + "".join(f"subject {row},{column},{row}\n" for row in range(57) for column in "ab")
    axes = draw("kind: heatmap\nx: c\ny: r\nvalue: v\nlabels: false", data).axes[0]
    assert len(axes.get_yticks()) == 57


def test_evenly_spaced_numbers_thin_out_to_round_ones():
    axes = bars_of(range(100), "width: column").picture.new_figure().axes[0]
    assert np.diff(axes.get_xticks()).tolist() == [10] * 9
