import csv
import io
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from figrepro.tables.read import ReadOptions, from_text
from figrepro.tables.write import csv_fields, safe_cell, write_csv


@pytest.mark.parametrize("name", ["+ PPM", "=x", "@me", "-ish", "-1+2", "\t=1"])
def test_a_formula_becomes_text(name):
    assert safe_cell(name) == f"'{name}"


def test_numbers_stay_numbers():
    rows = [[-3, -1e-7, np.float64(0.1), "-2.5", float("nan"), None]]
    assert write_csv(list("abcdef"), rows) == "a,b,c,d,e,f\n-3,-1e-07,0.1,-2.5,,\n"


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("'=+-@\",;|\t\n#`. a1é").map(str.strip), min_size=1))
def test_names_read_back_as_they_were(names):
    text = write_csv(["name", "y"], [[name, 1] for name in names])
    assert from_text(text, 1, Path("a.csv"), ReadOptions()).labels("name").tolist() == names
    assert not any(row[0].startswith(("=", "+", "@")) for row in csv.reader(io.StringIO(text)))


@pytest.mark.parametrize(
    "text", ["1.5", "-2", "-2+3", "-1e-05", "=A1", "a,b", 'a"', "d.csv:7", "", "a\n", " @x"]
)
def test_a_column_is_written_as_its_cells_would_be(text):
    assert ",".join(csv_fields(["1", text])) + "\n" == write_csv(["1", text], [])
