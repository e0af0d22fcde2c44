import csv
import io
from datetime import date

import pandas as pd
import pytest
from support import cli, edit, error_of, load, texts_of, values, write

import figrepro

pytestmark = pytest.mark.usefixtures("folder")
DAYS = "day,y\n2024-03-01,1\n2024-01-01,3\n2024-06-01,2\n"
CURVE = "kind: curves\ny: y\nx: "


def test_a_column_of_dates_makes_a_time_axis_and_values_prints_them():
    assert "Jan\n2024" in texts_of(load(CURVE + "day", DAYS))
    rows = list(csv.DictReader(io.StringIO(cli("values", "figure.yaml").stdout)))
    assert [(row["at"], row["value"]) for row in rows[:2]] == [
        ("2024-01-01", "2024-01-01"),
        ("2024-01-01", "3"),
    ]


def test_a_change_is_named_by_its_date():
    cli("accept", write(CURVE + "day", DAYS))
    edit("figure.csv", "03-01,1", "03-01,1.5")
    assert "2024-03-01: y 1 → 1.5 (figure.csv:2)" in cli("check", "figure.yaml").stdout


def test_dates_in_the_spec_are_read_in_the_zone_of_the_data():
    spec = (
        CURVE
        + "{column: t, limits: [2024-01-01, null], ticks: [2024-01-02], format: '%d %H:%M'}\n"
        + "reference_lines: {x: 2024-01-02}"
    )
    figure = load(spec, "t,y\n2024-01-01T06:00+05:00,1\n2024-01-03T06:00+05:00,2\n")
    panel, midnight = figure.scene.panels[0], pd.Timestamp("2024-01-02T00:00+05:00").timestamp()
    assert (panel.x.limits[0], panel.x.ticks, panel.marks[-1].value) == (
        midnight - 86_400,
        (midnight,),
        midnight,
    )
    assert "02 00:00" in texts_of(figure)


def test_python_dates_serve_as_data_and_as_limits():
    table = pd.DataFrame({"day": pd.date_range("2024-01-01", periods=3), "y": [1, 2, 3]})
    made = figrepro.plot(
        table, kind="scatter", x={"column": "day", "limits": [date(2023, 12, 31), None]}, y="y"
    )
    assert made.values()["at"].tolist()[-1] == "2024-01-03"


def test_an_arrow_between_dates_counts_days():
    spec = (
        CURVE
        + "day\nannotations: "
        + "{from: {at: 2024-01-01}, to: {at: 2024-03-01}, compare: x, text: '{difference} days'}"
    )
    assert values(spec, DAYS, "difference") == [60]


def test_timestamps_are_dates_on_request():
    assert (
        load(CURVE + "{column: t, scale: time}", "t,y\n1704067200,1\n")
        .scene.panels[0]
        .numbers[0]
        .at_text(0)
        .startswith("2024-01-01")
    )


@pytest.mark.parametrize(
    ("x", "data", "expected"),
    [
        ("day", "day,y\n03/04/2024,1\n04/05/2024,2\n", "figure.csv:2: "),
        ("day", DAYS + "2024-03-01,4\n", "two rows for x = 2024-03-01"),
        ("{column: day, scale: log}", DAYS, "figure.yaml:3: `day` holds dates"),
        ("{column: day, format: .1f}", DAYS, "`.1f` is not a format for dates"),
        ("{column: day, limits: [2024-13-01, null]}", DAYS, "`2024-13-01` is not a date"),
        ("{column: y, limits: [2024-01-01, null]}", DAYS, "`2024-01-01` is not on the axis"),
        ("{column: y, format: '%Y'}", DAYS, "is not a format for numbers"),
        ("{column: t, scale: time}", "t,y\n2020,1\n", "neither dates nor timestamps"),
        ("day\nlayers: {x: y}", DAYS, "dates and numbers cannot share"),
    ],
)
def test_a_date_that_cannot_be_shown_is_an_error(x, data, expected):
    assert expected in error_of(CURVE + x, data)
