import re
from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import pytest

from figrepro.base.errors import FigreproError
from figrepro.tables.filters import Condition, select
from figrepro.tables.read import ReadOptions, from_dataframe


def dated(*cells):
    return "day;y\n" + "".join(f"{cell};1\n" for cell in cells)


def utc(*fields):
    return datetime(*fields, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("cell", "moment", "zone"),
    [
        ("2024-03-04", (2024, 3, 4), ""),
        ("2024/3/4", (2024, 3, 4), ""),
        ("1958-03", (1958, 3, 1), ""),
        ("2024-03-04 09:30:01.25", (2024, 3, 4, 9, 30, 1, 250000), ""),
        ("2024-03-04T09:30Z", (2024, 3, 4, 9, 30), "UTC"),
        ("2024-03-04T09:30:00-05:30", (2024, 3, 4, 15), "-05:30"),
        ("4 March 2024", (2024, 3, 4), ""),
        ("Mar 4, 2024 9:30 PM", (2024, 3, 4, 21, 30), ""),
        ("Mon, 04 Mar 2024 09:30:00 GMT", (2024, 3, 4, 9, 30), "UTC"),
        ("Jan 2000", (2000, 1, 1), ""),
        ("13.04.2024 9:05", (2024, 4, 13, 9, 5), ""),
        ("4/13/2024 12:05 AM", (2024, 4, 13, 0, 5), ""),
    ],
)
def test_spellings_of_a_date(read, cell, moment, zone):
    table = read(dated(cell, "N/A"))
    assert table.is_times("day") and not table.is_times("y")
    np.testing.assert_equal(tuple(table.times("day")), ([utc(*moment), np.nan], zone))


@pytest.mark.parametrize("cells", [("2020", "2021"), ("20240304",), ("1.2.10",), ("May",), ("",)])
def test_years_and_names_are_not_dates(read, cells):
    assert not read(dated(*cells)).is_times("day")


@pytest.mark.parametrize(("other", "moment"), [("13/04/2024", (2024, 4, 3)), ("04/13/2024", (2024, 3, 4))])
def test_the_column_settles_the_order_even_from_rows_left_out(read, other, moment):
    assert read(dated("03/04/2024", other)).take(slice(1)).times("day").seconds == [utc(*moment)]


@pytest.mark.parametrize(
    ("cell", "clock"), [("03/04/2024", ()), ("3.4.2024 9:30", (9, 30)), ("3/4/24 9:30:05 PM", (21, 30, 5))]
)
def test_each_format_in_the_hint_for_an_unsettled_date_gives_its_reading(read, cell, clock):
    with pytest.raises(FigreproError, match=r"data.csv:2: ") as caught:
        read(dated(cell)).times("day")
    formats = re.findall(r'date_format: "(.*?)"', str(caught.value))
    found = [read(dated(cell), date_format=format).times("day").seconds[0] for format in formats]
    assert found == [utc(2024, 4, 3, *clock), utc(2024, 3, 4, *clock)]


@pytest.mark.parametrize(
    ("cells", "options", "message"),
    [
        (("2024-01-01", "2024-02-30"), {}, "3: `2024-02-30` in column `day` is not a date"),
        (("2024-01-01", "2024-13-01 9:00 PM"), {}, "3: .* is not a date"),
        (("13/01/2024", "14/01/2024", "01/15/2024"), {}, "4: .*other way round"),
        (("01/15/2024",), {"date_format": "%d/%m/%Y"}, "2: .*not a date of the form"),
        (("2024-01-01T10:00Z", "2024-01-01T11:00"), {}, "3: .*no time zone"),
        (("2024-10-27 02:30",), {"time_zone": "Europe/Paris"}, "2: .*twice or never"),
    ],
)
def test_a_bad_date_is_an_error_with_its_line(read, cells, options, message):
    with pytest.raises(FigreproError, match=f"data.csv:{message}"):
        read(dated(*cells), **options).times("day")


@pytest.mark.parametrize(
    "options", [{"time_zone": "Mars"}, {"date_format": "DD/MM"}, {"date_format": "%Y%Q"}]
)
def test_bad_date_options(options):
    with pytest.raises(FigreproError, match=r"time zone|date format"):
        ReadOptions(**options)


def test_a_stated_zone_places_times_that_have_none(read):
    table = read(dated("2024-01-01 12:00", "2024-07-01 12:00", "2024-07-01T12:00Z", ""))
    seconds, zone = table.times("day", zone="Europe/Paris")
    np.testing.assert_equal(seconds, [utc(2024, 1, 1, 11), utc(2024, 7, 1, 10), utc(2024, 7, 1, 12), np.nan])
    assert zone == "Europe/Paris"


def test_a_stated_format_makes_dates_of_digits(read):
    table = read(dated("20240304"), date_format="%Y%m%d")
    assert table.is_times("day") and not table.is_times("y")
    assert table.times("day").seconds == [utc(2024, 3, 4)]


def test_dataframes_and_parquet_keep_their_zones(tmp_path, read_saved):
    stamps = pd.to_datetime(["2024-07-01 12:00", None])
    frame = pd.DataFrame(
        {"naive": stamps, "tokyo": stamps.tz_localize("Asia/Tokyo"), "day": [date(2024, 7, 1), None]}
    )
    frame.to_parquet(tmp_path / "a.parquet")
    for table in (from_dataframe(frame), read_saved("a.parquet")):
        assert all(map(table.is_times, frame))
        np.testing.assert_equal(
            [tuple(table.times(column)) for column in frame],
            [
                ([utc(2024, 7, 1, hour), np.nan], zone)
                for hour, zone in ((12, ""), (3, "Asia/Tokyo"), (0, ""))
            ],
        )


@pytest.mark.parametrize(
    ("condition", "lines"),
    [
        (Condition(low="2024-03-01"), [3, 4]),
        (Condition(high="2024-03-31"), [2, 3]),
        (Condition(low=2024, high="2024-03"), [3]),
        (Condition(high="2024-03-31T21:00Z"), [2, 3]),
        (Condition(("2024-04-01",)), [4]),
    ],
)
def test_rows_are_chosen_by_date_in_their_own_zone(read, condition, lines):
    table = read(dated("2023-12-31T23:00+02:00", "2024-03-31T23:00+02:00", "2024-04-01T00:00+02:00"))
    assert select(table, "day", condition).origins.lines.tolist() == lines
