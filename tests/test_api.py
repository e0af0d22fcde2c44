import subprocess
import sys
import zipfile

import matplotlib
import numpy as np
import pandas as pd
import pytest
from support import DATA, ROOT, cli, page_size, process

import figrepro

TABLE = pd.DataFrame({"step": [1, 2, 1, 2], "loss": [3.0, 2.5, 4.0, 1.5], "run": list("aabb")})


def plot(**keys):
    return figrepro.plot(TABLE, kind="curves", **{"x": "step", "y": "loss", "series": "run"} | keys)


def test_a_dataframe_gives_values_a_figure_a_file_and_a_notebook_picture(tmp_path):
    made = plot(y={"column": "loss", "limits": (0, 5), "ticks": np.arange(6)}, width="85mm", legend=False)
    assert list(made.values()) == ["panel", "series", "at", "name", "value", "provenance", "source"]
    assert made.values().query("name == 'y'").value.tolist() == TABLE.loss.tolist()
    assert made.draw().axes[0].get_ylim() == (0, 5)
    assert made._repr_png_()[0].startswith(b"\x89PNG")
    made.save(tmp_path / "new/loss.pdf")
    assert page_size((tmp_path / "new/loss.pdf").read_bytes())[0] == pytest.approx(85 / 25.4 * 72)


def test_a_categorical_column_keeps_its_order():
    sizes = pd.Categorical(["large", "small", "base", "tiny"], ["small", "base", "unused", "large", "tiny"])
    table = pd.DataFrame({"size": sizes, "score": [3, 1, 2, 0]})
    made = figrepro.plot(table, kind="bars", category="size", y="score", where={"size": {"not": "tiny"}})
    assert made.values()[["at", "value"]].values.tolist() == [["small", 1], ["base", 2], ["large", 3]]


def test_the_callers_settings_neither_change_nor_matter(tmp_path):
    plain = plot()._repr_png_()
    with matplotlib.rc_context({"font.size": 31, "savefig.bbox": "tight", "pdf.fonttype": 3}):
        before = dict(dict.items(matplotlib.rcParams))
        assert plot()._repr_png_() == plain
        plot().draw().savefig(tmp_path / "own.pdf")
        assert dict(dict.items(matplotlib.rcParams)) == before
    pdf = (tmp_path / "own.pdf").read_bytes()
    assert b"/Type3" not in pdf and page_size(pdf)[0] == pytest.approx(234)


def test_pyplot_is_never_imported():
    code = f"import figrepro, sys; figrepro.load(r'{DATA}/scatter.yaml').draw()"
    code += "; print('matplotlib.pyplot' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: plot(y="los"), "Did you mean `loss`?"),
        (lambda: plot(titel="A"), "Did you mean `title`?"),
        (lambda: plot().save("figure.docx"), "cannot save as `.docx`"),
        (lambda: figrepro.load("absent.yaml"), "cannot be read"),
        (lambda: figrepro.plot([1], kind="bars"), "DataFrame"),
    ],
)
def test_bad_input_raises_our_error(call, expected):
    with pytest.raises(figrepro.FigreproError) as caught:
        call()
    assert expected in str(caught.value)


def test_examples_never_overwrite(folder):
    assert [cli("examples").exit_code for _ in range(2)] == [0, 2]


def test_the_wheel_works_outside_the_checkout(folder):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall("site")
    assert (folder / "site/figrepro/py.typed").exists()
    (folder / "site/figrepro/examples/scatter.csv").write_text(
        (DATA / "scatter.csv").read_text("utf-8") + "\n", "utf-8"
    )
    for command in (
        ["examples"],
        ["build", "-f", "pdf"],
        ["check", "figures_data/scatter.yaml", "--report", "r.html"],
    ):
        process(*command, PYTHONPATH=str(folder / "site"))
    assert (
        (folder / "figures_data/scatter.csv").read_text("utf-8").endswith("\n\n")
    )  # So it came from the wheel.
    assert len(list(folder.glob("figures/*.pdf"))) == 4
    assert (folder / "r.html").exists()
