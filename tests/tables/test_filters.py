import pytest

from figrepro.base.errors import FigreproError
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
        ("version", Condition(("1.10",)), [2, 4]),
        ("version", Condition(("1.1",)), [3]),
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
