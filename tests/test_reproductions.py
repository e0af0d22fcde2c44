"""The shipped figures' numbers, apart from any pixel."""

import re

import numpy as np
import pandas as pd
import pytest
from support import DATA, NAMES, ROOT, cli

import figrepro

PRINTED_SLOPES = {
    "OMNI-MATH500 (truncated at 60)": ("3.33e-05", "6.42e-05"),
    "AIME2024 (truncated at 60)": ("5.90e-05", "8.10e-05"),
    "MATH500 (truncated at 60)": ("2.45e-05", "2.00e-05"),
    "AIMO2024": ("3.25e-05", "6.84e-05"),
}
BOTH = pytest.mark.parametrize("version", [DATA, DATA / "as_described"], ids=["published", "described"])


def drawn(folder, name):
    figure = figrepro.load(folder / f"{name}.yaml").draw()
    return pd.read_csv(folder / f"{name}.csv"), {axes.get_title(): axes for axes in figure.axes}


def test_the_legends_show_the_papers_eight_slopes():
    _, panels = drawn(DATA, "length_accuracy")
    assert list(panels) == list(PRINTED_SLOPES)
    for name, (small, large) in PRINTED_SLOPES.items():
        assert [text.get_text() for text in panels[name].get_legend().get_texts()] == [
            "Small Size",
            f"Small Size trend (slope: {small})",
            "Large Size",
            f"Large Size trend (slope: {large})",
        ]


@BOTH
def test_each_point_and_trend_line_is_where_it_belongs(version):
    table, panels = drawn(version, "length_accuracy")
    for name, rows in table.groupby("benchmark"):
        lines = panels[name].lines
        for index, (_, points) in enumerate(rows.groupby("model_size", sort=False)):
            x, y = points.mean_response_length, points.accuracy
            assert sorted(map(tuple, lines[2 * index].get_xydata())) == sorted(zip(x, y, strict=True))
            slope = points.stated_slope.iloc[0] if "stated_slope" in points else np.polyfit(x, y, 1)[0]
            along, up = lines[2 * index + 1].get_data()
            assert (along[0], along[-1]) == (x.min(), x.max())
            assert up == pytest.approx(y.mean() + slope * (along - x.mean()))


@BOTH
def test_each_curve_is_where_it_belongs(version):
    table, panels = drawn(version, "sampling_curves")
    legend = panels["MATH"].figure.legends[0]
    colors = {
        text.get_text(): line.get_color()
        for text, line in zip(legend.get_texts(), legend.get_lines(), strict=True)
    }
    for (name, method), rows in table.groupby(["benchmark", "method"]):
        (line,) = [line for line in panels[name].lines if line.get_color() == colors[method]]
        expected = rows[["samples", "accuracy"]].to_numpy().tolist()
        if rows.samples.isna().all():
            expected = [[1, rows.accuracy.item()], [64, rows.accuracy.item()]]
        assert line.get_xydata().tolist() == expected


@BOTH
def test_each_bar_and_its_labels_are_where_they_belong(version):
    table, panels = drawn(version, "stacked_improvement")
    models = [label.get_text() for label in panels["MATH"].get_yticklabels()]
    for row in table.itertuples():
        axes, level = panels[row.benchmark], models.index(row.model)
        bars = [bar for bar in axes.patches if bar.get_center()[1] == pytest.approx(level)]
        ends = [end for bar in bars for end in (bar.get_x(), bar.get_x() + bar.get_width())]
        assert ends == pytest.approx([0, row.policy, row.policy, row.total])
        base, total = (text for text in axes.texts if text.get_position()[1] == pytest.approx(level))
        assert (float(base.get_text()), float(total.get_text())) == (row.policy, row.total)
        assert base.get_position()[0] == pytest.approx(row.policy / 2)
        assert total.get_position()[0] > row.total


def test_each_model_is_named_beside_its_own_point():
    table, panels = drawn(DATA, "scatter")
    axes = panels["MATH500"]
    points = table[["data_size", "accuracy"]].to_numpy()
    assert [line.get_xydata()[0].tolist() for line in axes.lines] == points.tolist()
    pixels = axes.transData.transform(points)
    assert len(axes.texts) == 5
    for text in axes.texts:
        box = text.get_window_extent()
        distances = np.hypot(*(np.clip(pixels, box.min, box.max) - pixels).T)
        assert table.model[distances.argmin()] == text.get_text()


def test_gains_are_subtracted_without_float_noise():
    lines = cli("values", DATA / "stacked_improvement.yaml").stdout.splitlines()
    assert lines[0] == "panel,series,at,name,value,provenance,source"
    assert "AIME 2024,rStar,rStar-Math (Qwen1.5B),gain,33.4,derived," in lines
    assert "MATH,rStar,rStar-Math (Qwen1.5B),base,74.8,printed,stacked_improvement.csv:3" in lines
    table = pd.read_csv(DATA / "stacked_improvement.csv")
    gains = [line.split(",")[4] for line in lines if ",gain," in line]
    assert gains == [f"{gain:.1f}".removesuffix(".0") for gain in table.total - table.policy]


@pytest.mark.parametrize("name", NAMES)
def test_every_value_has_a_provenance_and_every_figure_a_source(name):
    assert figrepro.load(DATA / f"{name}.yaml").values().provenance.ne("").all()
    assert "arxiv" in (DATA / f"{name}.yaml").read_text(encoding="utf-8").lower()


def test_the_package_knows_no_model_or_benchmark():
    for source in (ROOT / "src").rglob("*.py"):
        assert not re.search(r"Qwen|rStar|AIME|MATH500|Kimi|o1-mini", source.read_text(encoding="utf-8")), (
            source
        )
