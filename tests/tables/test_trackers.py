import json

import numpy as np
import pytest

from figrepro.base.errors import FigreproError, FigreproWarning


def wandb(x, lines, *rows):
    header = [x, *(line + bound for line in lines for bound in ("", "__MIN", "__MAX"))]
    return "".join(",".join(f'"{cell}"' for cell in row) + "\n" for row in [header, *rows])


def rows(table, *columns):
    return list(zip(*(table.labels(column).tolist() for column in columns), strict=True))


def test_wandb_becomes_long_without_the_steps_not_logged(read):
    lines = ["base - lr 1 - val/loss", "ours - val/loss"]
    table = read(wandb("Step", lines, [0, 2, 1, 3, "", "", ""], [5, "NaN", "", "", 0.5, 0.4, 0.6]))
    assert table.layout == "wandb"
    assert table.columns == ("step", "run", "metric", "value", "min", "max")
    assert rows(table, *table.columns) == [
        ("0", "base - lr 1", "val/loss", "2", "1", "3"),
        ("5", "base - lr 1", "val/loss", "NaN", "", ""),
        ("5", "ours", "val/loss", "0.5", "0.4", "0.6"),
    ]
    assert table.origins.lines.tolist() == [2, 3, 3]


def test_wandb_with_a_custom_x_axis(read):
    table = read(wandb("tokens", ["a - _step", "a - loss"], [4096, 7, 7, 7, 0.5, 0.5, 0.5]))
    assert rows(table, "tokens", "step", "metric", "value") == [("4096", "7", "loss", "0.5")]


def test_wandb_runs_that_share_a_name_stay_apart(read):
    with pytest.warns(FigreproWarning, match="share a name"):
        table = read(wandb("Step", ["a - loss", "a - loss"], [0, 1, 1, 1, 2, 2, 3]))
    assert rows(table, "run", "metric", "max") == [("a", "loss", "1"), ("a (2)", "loss", "3")]


def test_a_wandb_run_with_nothing_logged_is_a_warning(read):
    with pytest.warns(FigreproWarning, match="nothing was logged by `b`"):
        read(wandb("Step", ["a - loss", "b - loss"], [0, 1, 1, 1, "", "", ""]))


def test_a_bad_wandb_cell_names_its_own_column(read):
    with pytest.raises(FigreproError, match=r"data.csv:2: `Infinity` in column `a - loss`"):
        read(wandb("Step", ["a - loss"], [0, "Infinity", 1, 1])).numbers("value")


def test_format_overrides_what_is_recognised(read):
    assert read(wandb("Step", ["a - loss"], [0, 1, 1, 1]), format="table").has("a - loss")
    assert read("Step,a - loss\n0,1\n").layout == "table"
    assert rows(read("Step,a - loss\n0,1\n", format="wandb"), "run", "value") == [("a", "1")]


@pytest.mark.parametrize("layout", ["wandb", "tensorboard", "lm-eval"])
def test_a_wrong_format_is_an_error(read, layout):
    with pytest.raises(FigreproError, match="remove `format`"):
        read("x,y\n1,2\n", format=layout)


def test_tensorboard_runs_are_named_by_their_files(save, read_saved):
    save("adam.csv", "Wall time,Step,Value\n10.5,0,2\n")
    save("run-sgd-1-tag-train_loss.json", "[[11.5, 0, 3]]")
    table = read_saved("*")
    assert table.layout == "tensorboard"
    assert rows(table, "run", "metric", "step", "value", "wall_time") == [
        ("adam", "", "0", "2", "10.5"),
        ("sgd-1", "train_loss", "0", "3", "11.5"),
    ]


def test_a_resumed_run_replaces_what_it_logged_after_the_checkpoint(read):
    steps = [0, 10, 20, 25, 30, 20, 30, 30, 40]
    text = "Wall time,Step,Value\n" + "".join(f"{time},{step},{time}\n" for time, step in enumerate(steps))
    with pytest.warns(FigreproWarning, match="lines 4, 5, 6, 8"):
        table = read(text)
    assert table.numbers("step").tolist() == [0, 10, 20, 30, 40]
    assert table.numbers("value").tolist() == [0, 1, 5, 7, 8]


def test_a_tensorboard_export_that_was_sorted_is_not_a_resumed_run(read):
    assert len(read("Wall time,Step,Value\n3,30,1\n2,20,2\n1,10,3\n")) == 3


RESULTS = {
    "gsm8k": {
        "alias": "gsm8k",
        "sample_len": 100,
        "exact_match,strict-match": 0.5,
        "exact_match_stderr,strict-match": 0.01,
        "exact_match,flexible-extract": 0.6,
        "exact_match_stderr,flexible-extract": "N/A",
    },
    "mmlu": {" ": " ", "alias": "mmlu"},
    "mmlu_law": {"acc,none": 0.25},
}


def test_lm_eval_has_a_row_for_each_score(read_json):
    document = {"results": RESULTS, "group_subtasks": {"mmlu": ["mmlu_law"]}, "model_name": "org/a"}
    table = read_json(json.dumps(document, indent=2))
    assert table.layout == "lm-eval"
    assert rows(table, "model", "task", "metric", "filter", "value", "group") == [
        ("org/a", "gsm8k", "exact_match", "strict-match", "0.5", ""),
        ("org/a", "gsm8k", "exact_match", "flexible-extract", "0.6", ""),
        ("org/a", "mmlu_law", "acc", "none", "0.25", "mmlu"),
    ]
    np.testing.assert_equal(table.numbers("stderr"), [0.01, np.nan, np.nan])
    assert table.origins.lines.tolist() == [6, 8, 16]


@pytest.mark.parametrize(
    ("config", "model"),
    [
        ({"model_args": "pretrained=base,peft=adapter"}, "adapter"),
        ({"model_args": {"pretrained": "base"}}, "base"),
        (None, "data"),
    ],
)
def test_lm_eval_before_filters(read_json, config, model):
    document = {"results": {"piqa": {"acc": 0.7, "acc_stderr": 0.1}}, "versions": {}, "config": config}
    table = read_json(json.dumps(document))
    assert rows(table, "model", "metric", "value", "stderr") == [(model, "acc", "0.7", "0.1")]


@pytest.mark.parametrize("shots", [{"n-shot": {"piqa": 5}}, {}])
def test_lm_eval_gives_the_revision_and_the_number_of_shots(read_json, shots):
    config = {"model_args": "pretrained=a,revision=step1000", "num_fewshot": None if shots else 5}
    table = read_json(json.dumps({"results": {"piqa": {"acc,none": 0.7}}, "config": config, **shots}))
    assert rows(table, "model", "revision", "step", "shots") == [("a", "step1000", "1000", "5")]


def test_mlflow_metrics_have_their_runs_name_and_parameters(save, read_saved):
    for letter in "ab":
        save(f"mlruns/1/{letter * 32}/meta.yaml", "")
        save(f"mlruns/1/{letter * 32}/params/lr", "0.1")
        save(f"mlruns/1/{letter * 32}/metrics/val/loss", "1700000000000 2.5 0\n1700000000001 1.5 10\n")
    save(f"mlruns/1/{'b' * 32}/tags/mlflow.runName", "ours")
    table = read_saved("mlruns/1/*/metrics/**")
    assert rows(table, "run", "metric", "step", "value", "lr")[1:3] == [
        ("aaaaaaaa", "val/loss", "10", "1.5", "0.1"),
        ("ours", "val/loss", "0", "2.5", "0.1"),
    ]


def test_a_line_is_named_once_however_many_rows_it_holds(read_json):
    with pytest.warns(FigreproWarning, match=r"\(line 1\)"):
        read_json("[[1, 1, 1], [2, 2, 1], [3, 1, 1], [4, 2, 1]]")
