"""The programs in the manual of release 0.1.0 run unchanged. Neither they nor this file are ever edited."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

STORED = Path(__file__).parent / "1"
PROGRAMS = STORED / "programs"


def run(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", *arguments],
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
    )


def test_the_python_interface(folder):
    shutil.copytree(STORED / "reproductions", "figures_data", ignore=shutil.ignore_patterns("*.json"))
    shutil.copy("figures_data/sampling_curves.csv", ".")
    names = runpy.run_path(str(PROGRAMS / "python_interface.py"))
    assert len(names["slopes"]) == 8
    assert list(names["slopes"]) == ["panel", "series", "at", "name", "value", "provenance", "source"]
    assert Path("accuracy.pdf").read_bytes()[:4] == Path("annotated.pdf").read_bytes()[:4] == b"%PDF"


@pytest.fixture
def lollipop(folder):
    """The environment in which the kind is installed, with the entry point that its manual gives."""
    points = tomllib.loads((PROGRAMS / "lollipop.toml").read_text())["project"]["entry-points"]
    record = folder / "site/lollipop-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Metadata-Version: 2.1\nName: lollipop\nVersion: 1\n")
    (record / "entry_points.txt").write_text(
        "".join(f"[{group}]\nlollipop = {point['lollipop']}\n" for group, point in points.items())
    )
    shutil.copy(PROGRAMS / "lollipop.py", "site")
    return {"PYTHONPATH": os.pathsep.join(filter(None, [str(folder / "site"), os.environ.get("PYTHONPATH")]))}


def test_the_lollipop_kind_under_one_line_of_pytest(lollipop):
    shutil.copytree(PROGRAMS / "lollipop_figure", "figures_data")
    shutil.copy(PROGRAMS / "one_line_of_pytest.py", "test_figures.py")
    stored = run("figrepro", "diff", "figures_data/figure.json", "figures_data/figure.yaml", **lollipop)
    assert stored.stdout == "No differences.\n", stored.stderr
    assert run("figrepro", "accept", **lollipop).returncode == 0
    assert "2 passed" in run("pytest", "test_figures.py", **lollipop).stdout
