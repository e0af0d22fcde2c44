import numpy as np
import pandas as pd
import pytest

from figrepro.base.errors import FigreproError, Place
from figrepro.tables.read import from_dataframe


@pytest.fixture(params=["DataFrame", "a.parquet"])
def convert(request, tmp_path, read_saved):
    def through_parquet(frame):
        frame.to_parquet(tmp_path / "a.parquet")
        return read_saved("a.parquet")

    return from_dataframe if request.param == "DataFrame" else through_parquet


def test_every_type_gives_text_and_numbers(convert):
    columns = {
        "name": (["NA", None], ["NA", ""]),
        "kind": (pd.Categorical(["b", "a"]), ["b", "a"]),
        "seed": (pd.array([7, None], "Int64"), ["7", ""]),
        "id": ([2**60 + 1, 0], [str(2**60 + 1), "0"]),
        "lr": (np.array([0.1, 2], np.float32), ["0.1", "2"]),
        "ok": ([True, False], ["True", "False"]),
        "score": (["84.4%", "-"], ["84.4%", "-"]),
    }
    table = convert(pd.DataFrame({name: values for name, (values, _) in columns.items()}))
    assert [table.labels(name).tolist() for name in table.columns] == [texts for _, texts in columns.values()]
    np.testing.assert_equal(table.numbers("seed"), [7, np.nan])
    np.testing.assert_equal(table.numbers("score"), [84.4, np.nan])


def test_a_named_index_is_a_column(convert):
    frame = pd.DataFrame({"run": ["a", "a"], "step": [1, 2], "y": [0.5, np.inf]}).set_index(["run", "step"])
    table = convert(frame)
    assert table.numbers("step").tolist() == [1, 2]
    with pytest.raises(FigreproError, match=r":2: `inf` in column `y` is infinite"):
        table.numbers("y")


def test_an_aggregated_frame():
    frame = pd.DataFrame({"y": [1, 3]}, index=["a", "a"]).groupby(level=0).agg(["mean", "max"])
    table = from_dataframe(frame)
    assert table.columns == ("index", "y mean", "y max")
    assert table.origins[0] == Place("DataFrame", 1)


def test_the_table_is_a_copy():
    frame = pd.DataFrame({"y": [1.0]})
    table = from_dataframe(frame)
    frame.loc[0, "y"] = 2
    assert table.numbers("y").tolist() == [1]


def test_nested_parquet_columns(tmp_path, read_saved):
    pd.DataFrame({"eval": [{"acc": 0.5, "f1": 0.25}]}).to_parquet(tmp_path / "a.parquet")
    assert read_saved("a.parquet").numbers("eval.f1").tolist() == [0.25]


def test_a_damaged_parquet_file(save, read_saved):
    with pytest.raises(FigreproError, match=r"a.parquet: this Parquet file cannot be read"):
        read_saved(save("a.parquet", b"PAR1").name)


@pytest.mark.parametrize(("frame", "cause"), [(5, "DataFrame"), (pd.DataFrame({"y": []}), "no rows")])
def test_what_is_not_a_table(frame, cause):
    with pytest.raises(FigreproError, match=cause):
        from_dataframe(frame)
