"""What only a large file has: blocks, later passes and limits. The `read` fixture covers the rest."""

import numpy as np
import pytest

from figrepro.base.errors import FigreproError
from figrepro.tables.filters import Condition, select
from figrepro.tables.read import ReadOptions, read_files
from figrepro.tables.readers.large import stream
from figrepro.tables.readers.large import table as large
from figrepro.tables.readers.large.blocks import BlockParser

COUNT = 30_000
LOSS = np.random.default_rng(0).random(COUNT)


@pytest.fixture
def lines(monkeypatch):
    monkeypatch.setattr(stream, "BLOCK_BYTES", 2**15)
    return ["run,step,loss", *(f"run {row % 3},{row},{loss}" for row, loss in enumerate(LOSS))]


@pytest.fixture
def slow_blocks(monkeypatch):
    """The first line of each block that Arrow did not parse."""
    seen = []
    carefully = BlockParser.carefully
    monkeypatch.setattr(
        BlockParser, "carefully", lambda self, data, line: seen.append(line) or carefully(self, data, line)
    )
    return seen


@pytest.mark.parametrize(
    "respell",
    [
        lambda line: line + "\n",
        lambda line: line + ",\r\n",
        lambda line: line + "\r\r\n",
        lambda line: line.replace(",", ", ") + "\n",
        lambda line: line.replace(",", ";").replace(".", ",") + "\n",
        lambda line: '"' + line.replace(",", '","') + '"\r\n',
    ],
    ids=["plain", "trailing commas", "blank lines", "padded", "decimal commas", "quoted"],
)
def test_ordinary_files_take_the_fast_path(save, read_saved, lines, slow_blocks, respell):
    table = read_saved(save("a.csv", "".join(map(respell, lines))).name)
    assert table.numbers("loss").tolist() == LOSS.tolist()
    assert table.labels("run").names == ("run 0", "run 1", "run 2")
    assert slow_blocks == []


def test_one_bad_cell_slows_one_block_and_has_the_right_line(save, read_saved, lines, slow_blocks):
    lines[5_000:5_000] = [""]
    lines[20_000] = "run 0,1,oops"
    table = read_saved(save("a.csv", "\n".join(lines)).name)
    with pytest.raises(FigreproError, match=r"a.csv:20001: `oops` in column `loss`"):
        table.numbers("loss")
    assert len(slow_blocks) == 1
    assert table.origins.lines[[4_998, 4_999, -1]].tolist() == [5_000, 5_002, COUNT + 2]


def test_a_late_accent_changes_the_encoding(save, read_saved, lines):
    table = read_saved(save("a.csv", "\n".join([*lines, "café,1,1"]).encode("cp1252")).name)
    assert table.labels("run").names[-1] == "café"


def test_columns_not_wanted_are_still_there_after_the_log_grows(save, tmp_path, lines):
    path = save("a.csv", "\n".join(lines))
    table = read_files(["a.csv"], tmp_path, ReadOptions(wanted=["LOSS", "absent"]))
    save("a.csv", "\n".join([*lines, "run 9,1,1"]))
    assert table.numbers("step").tolist() == list(range(COUNT))
    assert select(table, "step", Condition(("2e4",))).labels("loss").tolist() == [str(LOSS[20_000])]
    path.write_text("run,step,loss\n")
    with pytest.raises(FigreproError, match="changed while it was being read"):
        table.labels("run")


def test_a_column_of_measurements_taken_for_names_is_refused(save, read_saved, lines, monkeypatch):
    monkeypatch.setattr(large, "MOST_NAMES", 100)
    table = read_saved(save("a.csv", "\n".join(lines)).name)
    with pytest.raises(FigreproError, match="`loss` is over the limit"):
        table.labels("loss")


def test_a_file_without_line_ends_is_refused(save, read_saved, monkeypatch):
    monkeypatch.setattr(stream, "LINE_BYTES", stream.LINE_BYTES._replace(most=1000))
    with pytest.raises(FigreproError, match="one line"):
        read_saved(save("a.csv", "1," * 2**20).name)
