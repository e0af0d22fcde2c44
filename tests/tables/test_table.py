from pathlib import Path

import numpy as np
import pytest

from figrepro.base.columns import ConsecutiveLines
from figrepro.base.errors import FigreproError, Place
from figrepro.tables.read import ReadOptions, from_records, from_text

WIDE = "step,Adam,SGD\n1,0.5,0.7\n2,0.4,oops\n3,0.3,0.6\n"


def test_an_unknown_column_lists_what_there_is(read):
    table = read("step,accuracy\n1,2\n")
    assert table.resolve(" ACCURACY") == "accuracy"
    assert not table.has("acuracy")
    with pytest.raises(FigreproError, match=r"Did you mean `accuracy`\? The columns are: `step`, `accuracy`"):
        table.numbers("acuracy")


def test_columns_that_differ_in_case_stay_apart(read):
    table = read("lr,LR\n1,2\n")
    assert table.numbers("LR").tolist() == [2]
    with pytest.raises(FigreproError, match="could be any of"):
        table.resolve("Lr")


@pytest.mark.parametrize(
    "rows",
    [slice(1, None), slice(None, None, -1), np.array([3, 0, -1]), np.array([0, 1, 1, 0, 0], bool), slice(0)],
)
@pytest.mark.parametrize("then", [slice(None), slice(None, None, -2), slice(1, 2)])
def test_taking_rows_is_like_indexing(read, rows, then):
    table = read("name,y\na,0\nb,1\nc,2\nb,3\na,4\n").take(rows).take(then)
    expected = np.arange(5)[rows][then]
    names = ["abcba"[row] for row in expected]
    assert table.numbers("y").tolist() == expected.tolist()
    assert table.origins.lines.tolist() == (expected + 2).tolist()
    assert table.labels("name").tolist() == names
    assert table.labels("name").names == tuple(dict.fromkeys(names))


def test_melting_makes_a_series_of_each_column(read):
    long = read(WIDE).take(np.array([0, 2])).melt(["adam", "sgd"], "optimiser", "loss")
    assert long.labels("optimiser").tolist() == ["Adam", "Adam", "SGD", "SGD"]
    assert long.numbers("step").tolist() == [1, 3, 1, 3]
    assert long.numbers("loss").tolist() == [0.5, 0.3, 0.7, 0.6]
    assert long.origins.lines.tolist() == [2, 4, 2, 4]


def test_errors_after_melting_name_the_original_column(read):
    with pytest.raises(FigreproError, match=r"data.csv:3: `oops` in column `SGD`"):
        read(WIDE).melt(["Adam", "SGD"], "optimiser", "loss").take(slice(2, None)).numbers("loss")


def test_inline_rows():
    rows = [{"name": "007", "y": "1,024"}, {"name": "NA", "y": None, "note": "x"}, {"y": "bad"}]
    table = from_records(rows, [3, 4, 7], Path("specs/a.yaml"), ReadOptions())
    assert table.labels("name").tolist() == ["007", "NA", ""]
    assert table.origins[1] == Place("a.yaml", 4)
    np.testing.assert_equal(table.take(slice(2)).numbers("y"), [1024, np.nan])
    with pytest.raises(FigreproError) as caught:
        table.numbers("y")
    assert caught.value.problems[0].place == Place(str(Path("specs/a.yaml")), 7)


def test_inline_text():
    table = from_text("x, y\n1, 2\n\n3, 4\n", 5, Path("a.yaml"), ReadOptions())
    assert table.numbers("y").tolist() == [2, 4]
    assert table.origins.lines.tolist() == [6, 8]


@pytest.mark.parametrize(
    "options",
    [{"format": "csv"}, {"decimal": ";"}, {"delimiter": "ab"}, {"encoding": "rot13"}, {"header_line": -1}],
)
def test_impossible_options_are_refused(options):
    with pytest.raises(FigreproError):
        ReadOptions(**options)


@pytest.mark.parametrize("rows", [-1, slice(None, None, -2), np.array([2, -1], np.int8), np.arange(5) > 2])
def test_consecutive_lines_are_indexed_as_an_array_is(rows):
    np.testing.assert_array_equal(ConsecutiveLines(range(300, 305))[rows], np.arange(300, 305)[rows])
