import json

import pytest

from figrepro.base.errors import FigreproError

RECORDS = [{"step": 1, "loss": 0.5}, {"step": 2, "loss": 0.25}]
COLUMNS = {"step": [1, 2], "loss": [0.5, 0.25]}
LAYOUTS = {
    "records": RECORDS,
    "columns": COLUMNS,
    "columns beside settings": {"lr": 0.1, "config": {"seed": 1}, **COLUMNS},
    "records under a key": {"step": 2, "best": None, "log_history": RECORDS},
    "records by name": dict(zip("ab", RECORDS, strict=True)),
    "rows under a header": [["step", "loss"], [1, 0.5], [2, 0.25]],
    "pandas by default": {"step": {"0": 1, "1": 2}, "loss": {"0": 0.5, "1": 0.25}},
    "pandas split": {"columns": ["step", "loss"], "index": [0, 1], "data": [[1, 0.5], [2, 0.25]]},
}


@pytest.mark.parametrize("document", LAYOUTS.values(), ids=LAYOUTS)
@pytest.mark.parametrize("indent", [None, 2])
def test_every_layout_gives_the_same_table(read_json, document, indent):
    table = read_json(json.dumps(document, indent=indent))
    assert {name: table.numbers(name).tolist() for name in COLUMNS} == COLUMNS


@pytest.mark.parametrize("run", [RECORDS, COLUMNS])
def test_tables_under_keys_are_stacked(read_json, run):
    table = read_json(json.dumps({"adam": run, "sgd": run}))
    assert table.labels("key").tolist() == ["adam", "adam", "sgd", "sgd"]
    assert table.numbers("step").tolist() == [1, 2, 1, 2]


def test_json_lines_with_nested_and_absent_keys(read_json):
    text = (
        '{"v": 1.10, "eval": {"acc": NaN}}\r\n\r\n{"v": "NA", "ok": true, "eval": {"acc": 0.5}, "l": [1, 2]}'
    )
    table = read_json(text.encode("utf-16"), "log.txt")
    assert {name: table.labels(name).tolist() for name in table.columns} == {
        "v": ["1.10", "NA"],
        "eval.acc": ["NaN", "0.5"],
        "ok": ["", "true"],
        "l": ["", "[1, 2]"],
    }
    assert table.origins.lines.tolist() == [1, 3]


def test_a_glob_of_summaries_gives_a_row_each(save, read_saved):
    save("a/metrics.json", '{"acc": 0.5}')
    save("b/metrics.json", '{"acc": 0.75}')
    table = read_saved("*/metrics.json")
    assert (table.labels("folder").names, table.numbers("acc").tolist()) == (("a", "b"), [0.5, 0.75])


def test_a_bad_cell_in_a_file_of_columns_is_named_by_its_own_line(read_json):
    table = read_json(json.dumps({"step": [1, 2], "loss": [0.5, "oops"]}, indent=1))
    with pytest.raises(FigreproError, match=r"data.json:8: `oops`"):
        table.numbers("loss")


def test_the_spec_chooses_among_several_tables(read_json):
    text = json.dumps({"name": "a", "train": RECORDS, "test": RECORDS[:1], "more": {"final": COLUMNS}})
    with pytest.raises(FigreproError, match=r"(?s)`train`, `test`.*`sheet`"):
        read_json(text)
    assert len(read_json(text, sheet="test")) == 1
    assert read_json(text, sheet="more.final").columns == ("step", "loss")


def test_a_stated_decimal_comma_leaves_real_numbers_alone(read_json):
    assert read_json('[{"y": 1.234}, {"y": "1,5"}]', decimal=",").numbers("y").tolist() == [1.234, 1.5]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('[\n{"a": 1},\n{"a": }\n]', ":3: this is not valid JSON"),
        ('{"a": 1}\n{"a": 2\n{"a": 3}\n', ":2: this is not valid JSON"),
        ('{"a": 1}\n{"a": 2, "a": 3}', ":2: .*`a` twice"),
        ('{"a": [1, 2], "b": [1]}', ":1: the columns differ in length"),
        ('[\n{"a": 1},\n5]', ":3: .*not a row"),
        ('[{"a.b": 1, "a": {"b": 2}}]', ":1: two keys"),
        ("[" * 100_000, ": .*nested too deeply"),
        ("[]", ": .*no rows"),
        ("", ": there is no data"),
    ],
    ids=range(9),
)
def test_bad_json_is_named_by_line(read_json, text, message):
    with pytest.raises(FigreproError, match=f"data.json{message}"):
        read_json(text)
