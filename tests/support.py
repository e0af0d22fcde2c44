"""Helpers that tests share. They write into the working directory, so use the `folder` fixture."""

import os
import re
import subprocess
import sys
from pathlib import Path

from click.testing import CliRunner

import figrepro
from figrepro.base.errors import recorded_warnings
from figrepro.cli import commands
from figrepro.runner.pipeline import Pipeline

ROOT = Path(__file__).resolve().parents[1]
DATA = ROOT / "figures_data"
NAMES = sorted(path.relative_to(DATA).with_suffix("").as_posix() for path in DATA.rglob("*.yaml"))
FIGREPRO = [sys.executable, "-m", "figrepro"]
CURVES = "kind: curves\nx: x\ny: y\n"
POINTS = "x,y,s\n1,2,a\n2,3,a\n1,4,b\n2,6,b\n"


def write(spec, data=POINTS, name="figure"):
    """A spec and its CSV. `data:` goes last, so that the spec's lines keep their numbers."""
    path = Path(f"{name}.yaml")
    assert not path.resolve().is_relative_to(ROOT), "use the `folder` fixture"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".csv").write_text(data, encoding="utf-8")
    path.write_text(f"{spec.rstrip()}\ndata: {path.stem}.csv\n", encoding="utf-8")
    return path


def edit(path, old, new):
    text = Path(path).read_text(encoding="utf-8")
    assert old in text
    Path(path).write_text(text.replace(old, new, 1), encoding="utf-8")


def load(spec, data=POINTS):
    return Pipeline.load(write(spec, data))


def draw(spec, data=POINTS):
    return load(spec, data).picture.new_figure()


def values(spec, data, name):
    table = figrepro.load(write(spec, data)).values()
    return table[table.name == name].value.tolist()


def error_of(spec, data=POINTS):
    try:
        figure = load(spec, data)
        figure.picture, figure.export("tex", "figure")
    except figrepro.FigreproError as caught:
        return str(caught)
    raise AssertionError("no error was raised")


def warnings_of(spec, data=POINTS):
    with recorded_warnings() as found:
        load(spec, data).picture  # noqa: B018
    return [str(problem) for problem in found]


def texts_of(figure):
    return [text.text for text in figure.picture.measured().texts]


def cli(*arguments):
    """Run a command in this process, with one job."""
    jobs = ["-j1"] if arguments[0] in ("build", "check", "accept") else []
    return CliRunner().invoke(commands, [*map(str, arguments), *jobs], catch_exceptions=False)


def process(*arguments, cwd=None, **environment):
    command = [*FIGREPRO, *map(str, arguments)]
    return subprocess.run(
        command, cwd=cwd, env=os.environ | environment, capture_output=True, encoding="utf-8", timeout=300
    )


def page_size(pdf):
    return tuple(map(float, re.search(rb"/MediaBox \[ 0 0 (\S+) (\S+) \]", pdf).groups()))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
