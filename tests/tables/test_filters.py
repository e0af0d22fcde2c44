import json
import re

import pytest

from figrepro.base.errors import FigreproError, FigreproWarning
from figrepro.tables.filters import Condition, select

RUNS = "run,step,version\nours,1e3,1.10\ndebug-1,2000,1.1\ndebug-[2],final,1.10\nbase*,3000,2\nbase2,,\n"


@pytest.mark.parametrize(
    ("column", "condition", "lines"),
    [
        ("run", Condition(("base2", "ours")), [2, 6]),
        ("RUN", Condition(none_of=("debug-*",)), [2, 5, 6]),
        ("run", Condition(("*[2]",)), [4]),
        ("run", Condition(("base*",)), [5]),
        ("run", Condition(("debug*",), ("*1",)), [4]),
        ("step", Condition(("1000",)), [2]),
        ("step", Condition(("",)), [6]),
        ("version", Condition(("1.10",), ("1.1",)), [2, 4]),
        ("version", Condition(("1.1", "1.10")), [2, 3, 4]),
        ("version", Condition(("1.100",)), [2, 3, 4]),
        ("step", Condition(none_of=("final",), low=2000), [3, 5]),
        ("version", Condition(low=0, high=1.1), [2, 3, 4]),
    ],
)
def test_rows_are_chosen(read, column, condition, lines):
    assert select(read(RUNS), column, condition).origins.lines.tolist() == lines


@pytest.mark.parametrize(
    ("column", "condition", "message"),
    [
        ("run", Condition(("ours", "our")), r"no row has `our`.*Did you mean `ours`.*`debug-1`"),
        ("run", Condition(none_of=("test-*",)), r"no row has `test-\*`"),
        ("run", Condition(none_of=("*",)), "leaves no rows"),
        ("version", Condition(low=5), "run from 1.1 to 2"),
        ("step", Condition(low=0), r"data.csv:4: `final`"),
        ("split", Condition(("test",)), "no column `split`"),
    ],
)
def test_a_filter_that_cannot_be_meant_is_an_error(read, column, condition, message):
    with pytest.raises(FigreproError, match=f"(?s){message}"):
        select(read(RUNS), column, condition)


def test_other_spellings_of_a_number_are_not_left_out_in_silence(read):
    table = read("lr,y\n0.1,1\n0.10,2\n1e-1,3\n0.2,4\n")
    with pytest.warns(FigreproWarning, match=r"data.csv:3: .*`0.10`, `1e-1`") as caught:
        assert len(select(table, "lr", Condition(("0.1",)))) == 1
    advised = json.loads(re.search(r"`(\[.*\])`", caught[0].message.problem.hint)[1])
    assert len(select(table, "lr", Condition(tuple(advised)))) == 3
