import io

import pandas as pd
import pytest
from support import cli, write

import figrepro

pytestmark = pytest.mark.usefixtures("folder")


def test_the_command_and_the_frame_agree_across_batches(monkeypatch):
    monkeypatch.setattr("figrepro.scene.values._ROWS_AT_ONCE", 2)
    data = "x,y,provenance\n1,-2,a\n2,,b\n3,4,c\n"
    spec = write("kind: curves\nx: x\ny: y\nsmooth: {window: 1}", data)
    printed = pd.read_csv(io.StringIO(cli("values", spec).stdout), keep_default_na=False, dtype=str)
    assert printed.iloc[3:, 2:].to_numpy().tolist() == [
        ["2", "x", "2", "b", "figure.csv:3"],
        ["3", "x", "3", "c", "figure.csv:4"],
        ["3", "y", "4", "c", "figure.csv:4"],
        ["3", "smoothed", "4", "derived", ""],
    ]
    with pytest.warns(figrepro.FigreproWarning, match="missing"):
        frame = figrepro.load(spec).values()
    assert frame.equals(printed.astype({"value": float}).astype(frame.dtypes))


def test_only_a_figure_with_layers_has_their_column():
    spec = "kind: curves\nx: x\ny: y\nseries: s\n"
    assert "layer" not in figrepro.load(write(spec)).values()
    assert figrepro.load(write(spec + "layers: [{kind: scatter}]")).values().layer.nunique() == 2
