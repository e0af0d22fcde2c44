"""Charts drawn with gnuplot, which clips nothing and paints each key with its series."""

import shutil
import subprocess

import numpy as np
import pytest
from extract.reading import assert_recovered, read_one

pytestmark = pytest.mark.skipif(not shutil.which("gnuplot"), reason="needs gnuplot")

X = np.array([1.0, 2, 3, 4, 5])
A = np.array([2.31, 3.72, 3.15, 5.9, 4.44])
B = np.array([1.2, 0.57, 2.06, 1.61, 3.3])
NAMES = ["k1", "k2", "k3", "k4", "k5"]
TABLE = "x ours theirs k\n" + "".join(f"{x} {a} {b} k{x:.0f}\n" for x, a, b in zip(X, A, B, strict=True))
LINES = "set xrange [0:6]; set yrange [0:7]; plot for [i=2:3] 'table' using 1:i title columnhead with "
BARS = "set style data histogram; plot for [i=2:3] 'table' using i:xtic(4) title columnhead"
TWO, GROUPS = {"ours": (X, A), "theirs": (X, B)}, {"ours": (NAMES, A), "theirs": (NAMES, B)}
READ = {
    "lines and points": (LINES + "linespoints", TWO),
    "points": (LINES + "points", TWO),
    "triangles": (LINES + "points pointtype 2 * i + 5 pointsize 1.5", TWO),
    "keys in a row": ("set key above; " + LINES + "lines", TWO),
    "keys on the left": ("set key left reverse Left; " + LINES + "linespoints pointtype 2 * i + 1", TWO),
    "outlined bars": ("set yrange [0:8]; set style fill solid border -1; " + BARS, GROUPS),
    "hatched bars": ("set yrange [0:8]; set style fill pattern 1 border; set key outside; " + BARS, GROUPS),
    "stacked bars": (
        "set yrange [0:9]; set style fill solid 0.5; set style histogram rowstacked; set key below; " + BARS,
        GROUPS,
    ),
    "a bar ended by the frame": (
        "set yrange [0:5]; set style fill solid; set key above; " + BARS,
        GROUPS | {"ours": (["k1", "k2", "k3", "k5"], A[A < 5])},
    ),
    "a line ended by the frame": (
        "set key left; " + LINES.replace("0:7", "0:5") + "lines",
        TWO | {"ours": (X[A < 5], A[A < 5])},
    ),
}


@pytest.mark.parametrize("terminal", ["pdfcairo", "postscript eps color"])
@pytest.mark.parametrize("name", READ)
def test_round_trip(tmp_path, terminal, name):
    commands, plotted = READ[name]
    (tmp_path / "table").write_text(TABLE)
    script = f"set terminal {terminal}; set output 'chart'; {commands}"
    subprocess.run(["gnuplot", "-e", script], cwd=tmp_path, check=True)
    if terminal == "pdfcairo":
        (tmp_path / "chart").rename(tmp_path / "chart.pdf")
    elif shutil.which("ps2pdf"):
        subprocess.run(["ps2pdf", "-dEPSCrop", "chart", "chart.pdf"], cwd=tmp_path, check=True)
    else:
        pytest.skip("needs Ghostscript")
    reasons = ["could not read 1 bar cut off by the axis limits"] * (name == "a bar ended by the frame")
    assert_recovered(read_one(tmp_path / "chart.pdf"), plotted, within=0.15, reasons=reasons)
