import os
import shutil
import subprocess
import sys
from pathlib import Path

import matplotlib
import pytest
from support import CURVES, cli, edit

from figrepro.runner import cache
from figrepro.runner.pipeline import Pipeline

FONTS = Path(matplotlib.get_data_path(), "fonts/ttf")
OUTPUT = Path("figures/figure.png")


def build(*options):
    result = cli("build", "-f", "png", *options)
    assert result.exit_code == 0
    return result


def is_rebuilt(*options):
    return "1 built" in build(*options).stderr


def records():
    return list(Path(os.environ["XDG_CACHE_HOME"], "figrepro").iterdir())


@pytest.fixture(autouse=True)
def _built(folder):
    Path("figures_data/runs").mkdir(parents=True)
    Path("figures_data/runs/a.csv").write_text("x,y\n1,2\n2,\n3,4\n")
    Path("figures_data/figure.yaml").write_text(
        CURVES + "data: runs/*.csv\nseries: file\nfont: own.ttf\ndpi: 50\n"
    )
    shutil.copy(FONTS / "DejaVuSerif.ttf", "figures_data/own.ttf")
    assert is_rebuilt()


def change_data_but_not_its_size_or_time():
    path = Path("figures_data/runs/a.csv")
    status = path.stat()
    edit(path, "3,4", "3,5")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


CHANGES = {
    "spec": lambda: edit("figures_data/figure.yaml", "dpi: 50", "dpi: 51"),
    "data": change_data_but_not_its_size_or_time,
    "a new file under the glob": lambda: Path("figures_data/runs/b.csv").write_text("x,y\n1,1\n"),
    "new shared settings": lambda: Path("figures_data/figrepro.yaml").write_text("frame: box\n"),
    "font": lambda: shutil.copy(FONTS / "DejaVuSansMono.ttf", "figures_data/own.ttf"),
    "deleted output": OUTPUT.unlink,
    "altered output": lambda: OUTPUT.write_bytes(OUTPUT.read_bytes() + b"!"),
    "garbled cache": lambda: records()[0].write_bytes(b"\xff{"),
    "edited cache": lambda: edit(records()[0], "missing", "mixing"),
}


@pytest.mark.parametrize("change", CHANGES)
def test_each_kind_of_change_rebuilds(change):
    assert not is_rebuilt()
    CHANGES[change]()
    assert is_rebuilt()
    assert not is_rebuilt()


def test_edited_shared_settings_rebuild():
    for frame in ("box", "open"):
        Path("figures_data/figrepro.yaml").write_text(f"frame: {frame}\n")
        assert is_rebuilt()


@pytest.mark.parametrize("options", [["--force"], ["--venue", "icml"], ["-f", "svg"], ["-o", "other"]])
def test_other_options_rebuild(options):
    assert is_rebuilt(*options)


def test_another_library_version_rebuilds(monkeypatch):
    Path("site/matplotlib-9.9.dist-info").mkdir(parents=True)
    monkeypatch.syspath_prepend("site")
    monkeypatch.setattr(cache, "_software", cache._software.__wrapped__)
    assert is_rebuilt()


def test_touching_a_file_is_no_change_and_warnings_are_not_lost():
    os.utime("figures_data/runs/a.csv", (0, 0))
    result = build()
    assert "0 built, 1 up to date" in result.stderr
    assert "a.csv:3: 1 missing value" in result.stderr


def test_a_file_saved_in_mid_build_is_not_taken_as_built(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(Pipeline, "warn_of_faults", lambda _: edit("figures_data/runs/a.csv", "3,4", "3,44"))
        build("--force")
    assert is_rebuilt()


@pytest.mark.parametrize(
    ("arguments", "summary"), [(["build", "-fpng"], "1 up to date"), (["check"], "1 passed")]
)
def test_with_nothing_to_do_no_heavy_library_is_imported(arguments, summary):
    cli("accept")
    command = [sys.executable, "-X", "importtime", "-m", "figrepro", *arguments]
    first, second = (
        subprocess.run(command + more, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True).stdout
        for more in (["--force"], [])
    )
    assert "matplotlib" in first and "pandas" not in first
    assert summary in second
    assert not any(library in second for library in ("matplotlib", "pandas", "numpy", "pydantic"))
