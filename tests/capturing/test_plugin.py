"""`pytest --figrepro` on a suite that was written for pytest-mpl."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from support import ROOT, edit

SUITE = """
import matplotlib.pyplot as plt
import pytest

def line(y):
    figure, axes = plt.subplots(figsize=(1, 1))
    axes.plot([32, 64], [58, y], label="ours", path_effects=[])
    return figure

@pytest.mark.mpl_image_compare
@pytest.mark.parametrize("name", ["a b", "a&b"])
def test_line(name):
    return line(60)

class TestGroup:
    @pytest.mark.mpl_image_compare(style="default", filename="own.png")
    def test_line(self):
        return line(61.25)
"""


def run(*arguments):
    plugins = ["-p", "pytest_mpl", "-p", "xdist", "-p", "figrepro.pytest_plugin", "-p", "no:cacheprovider"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [sys.executable, "-m", "pytest", "-q", "--assert=plain", *plugins, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8").stdout


def test_a_suite_stays_green_across_an_upgrade_and_still_catches_a_value(folder):
    Path("test_suite.py").write_text(SUITE)
    assert "figrepro: 3 accepted" in run("--figrepro-accept", "--mpl-generate-path=baseline", "-n1")
    baselines = sorted(folder.glob("baseline/*.json"))
    assert len(baselines) == 3
    assert "3 passed" in run("--figrepro")

    # Other pixels, as after an upgrade. Only two of the baselines say that there was one.
    edit("test_suite.py", "path_effects=[]", "path_effects=[SimpleLineShadow()]")
    edit("test_suite.py", "import pytest", "import pytest\nfrom matplotlib.patheffects import *")
    edit("test_suite.py", "61.25", "61.26")
    for baseline in baselines[:2]:
        edit(baseline, json.loads(baseline.read_text())["stamp"]["matplotlib"], "3.0.0")
    output = run("--figrepro", "--mpl")
    assert "ours / x = 64: y 61.25 → 61.26" in output
    assert "1 passed on values alone" in output and "2 failed, 1 passed" in output


def test_without_its_flags_the_plugin_imports_nothing_heavy():
    entry = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["entry-points"]["pytest11"][
        "figrepro"
    ]
    code = f"import sys, {entry}; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert entry in modules and not {"numpy", "matplotlib", "pydantic"} & set(modules)
