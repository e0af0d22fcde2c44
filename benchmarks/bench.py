"""figrepro beside plain pandas and matplotlib scripts, on Linux. Prints the table of docs/building.md.

Usage: python benchmarks/bench.py [CASE...], from: cold idle watch many large logs values libraries
"""

import compileall
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from importlib.metadata import version
from pathlib import Path

from timing import Command, Cost, alternate, run

ROOT = Path(__file__).resolve().parents[1]
FIGREPRO = Path(sys.executable).with_name("figrepro")
# The slowest first, which is the scripts' best order under two jobs.
FIGURES = ("length_accuracy", "stacked_improvement", "sampling_curves", "scatter")
FORMATS = ("pdf", "svg", "png")
ROUNDS = 5


def script(name: str, *formats: str, data: str = "") -> Command:
    return [
        sys.executable,
        ROOT / "benchmarks/peers" / f"{name}.py",
        data or f"four/{name}.csv",
        f"peer/{name}",
        *formats,
    ]


def four_scripts() -> Cost:
    return run(*(script(name, *FORMATS) for name in FIGURES))


def from_cold(*arguments: str) -> Cost:
    for folder in ("figures", "cache"):
        shutil.rmtree(folder, ignore_errors=True)
    return run([FIGREPRO, "build", "-j2", *arguments])


def row(case: str, ours: float, peer: float, target: float | None, unit: str = "s") -> str:
    verdict = "" if target is None else f"≤ {target:g}: {'met' if ours / peer <= target else '**missed**'}"
    ours_text, peer_text = (
        f"{cost:.3g} {unit}" if cost < 1000 else f"{cost:.0f} {unit}" for cost in (ours, peer)
    )
    return f"| {case} | {ours_text} | {peer_text} | {ours / peer:.3f} | {verdict} |"


def cold() -> Iterator[str]:
    ours, peer = alternate(ROUNDS, lambda: from_cold("four"), four_scripts)
    yield row("Four figures, three formats, from cold", ours.seconds, peer.seconds, 0.6)


def idle() -> Iterator[str]:
    from_cold("four")
    ours, peer = alternate(ROUNDS, lambda: run([FIGREPRO, "build", "four"]), four_scripts)
    yield row("Nothing changed", ours.seconds, peer.seconds, 0.03)


def watch() -> Iterator[str]:
    def save(name: str) -> Cost:
        time.sleep(0.5)
        data, pdf = Path(f"watched/{name}.csv"), Path(f"figures/{name}.pdf")
        before, start = pdf.read_bytes(), time.perf_counter()
        # Moves the first row's last number, so that the picture changes.
        data.write_text(
            re.sub(
                r"([\d.]+)(,\w+\n)", lambda m: f"{float(m[1]) * 0.999:.4f}{m[2]}", data.read_text(), count=1
            )
        )
        while pdf.read_bytes() == before:
            if time.perf_counter() - start > 30:
                raise SystemExit("--watch did not rebuild")
            time.sleep(0.003)
        seconds = time.perf_counter() - start
        time.sleep(1)  # Lets the other formats finish before the script's turn.
        return Cost(seconds)

    shutil.copytree("four", "watched")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen([FIGREPRO, "build", "watched", "--watch"], **quiet) as watcher:
        try:
            next(line for line in watcher.stderr if line.startswith(b"Watching"))
            for name in FIGURES:
                ours, peer = alternate(
                    ROUNDS, lambda name=name: save(name), lambda name=name: run(script(name, "pdf"))
                )
                yield row(
                    f"`{name}.csv` saved under `--watch`, until its PDF", ours.seconds, peer.seconds, 0.25
                )
        finally:
            watcher.terminate()


def many() -> Iterator[str]:
    for count in (20, 100, 200):
        for copy in range(count // len(FIGURES)):
            shutil.copytree("four", f"{count}/{copy}")
    scripts = [script(name, *FORMATS) for name in FIGURES * 25]
    ours, peer = alternate(3, lambda: from_cold("100"), lambda: run(*scripts))
    yield row("100 figures from cold", ours.seconds, peer.seconds, 0.35)
    for count in (20, 200):
        megabytes = from_cold(str(count)).megabytes
        yield row(f"Peak memory: our {count} figures against our 100", megabytes, ours.megabytes, None, "MB")


def long_data(rows: int, layout: str = "csv") -> str:
    # In another process, as a child's peak memory starts from its parent's.
    run([sys.executable, ROOT / "benchmarks/long_data.py", str(rows), layout])
    return f"{rows}.{layout}"


def beside_pandas(step: str, file: str) -> list[Cost]:
    def timed(who: str) -> Cost:
        return Cost(
            float(subprocess.check_output([sys.executable, ROOT / "benchmarks/one_step.py", who, step, file]))
        )

    return alternate(3, lambda: timed("figrepro"), lambda: timed("pandas"))


def logs() -> Iterator[str]:
    for layout, name in (("jsonl", "JSON Lines"), ("wandb.csv", "a W&B export")):
        ours, peer = beside_pandas("read", long_data(10**6, layout))
        yield row(f"Reading a million rows of {name}, against pandas", ours.seconds, peer.seconds, 1.5)


def values() -> Iterator[str]:
    long_data(500_000)
    ours, peer = beside_pandas("print", "500000.yaml")
    yield row("`values` on a million numbers, against pandas' `to_csv`", ours.seconds, peer.seconds, 2)
    long_data(2_000_000)
    more, fewer = (run([FIGREPRO, "values", f"{rows}.yaml"]).megabytes for rows in (2_000_000, 500_000))
    yield row("Peak memory: our `values` on four million numbers against one", more, fewer, None, "MB")


def large() -> Iterator[str]:
    for rows in (10**6, 10**7):
        long_data(rows)
    million, ours, peer = alternate(
        ROUNDS,
        lambda: from_cold("1000000.yaml", "-fpdf"),
        lambda: from_cold("10000000.yaml", "-fpdf"),
        lambda: run(script("long_curves", "pdf", data="10000000.csv")),
    )
    yield row("Four curves of 2.5 million rows, to PDF", ours.seconds, peer.seconds, 0.45)
    yield row("The same: peak memory", ours.megabytes, peer.megabytes, 0.25, "MB")
    sizes = (Path(pdf).stat().st_size / 1000 for pdf in ("figures/10000000.pdf", "peer/long_curves.pdf"))
    yield row("The same: size of the PDF (to be under 1 MB)", *sizes, None, "kB")
    yield row("Time: our 10 million rows against our 1 million", ours.seconds, million.seconds, 10)
    yield row(
        "Memory: our 10 million rows against our 1 million", ours.megabytes, million.megabytes, 10, "MB"
    )


def libraries() -> Iterator[str]:
    peers = {
        "matplotlib": "sampling_curves",
        **{name: f"with_{name}" for name in ("altair", "seaborn", "plotnine")},
    }
    rivals = [
        lambda name=name: run(script(name, "pdf", data="four/sampling_curves.csv")) for name in peers.values()
    ]
    ours, *theirs = alternate(ROUNDS, lambda: from_cold("four/sampling_curves.yaml", "-fpdf"), *rivals)
    for library, cost in zip(peers, theirs, strict=True):
        yield row(
            f"One figure to PDF, against {library} {version(library)}", ours.seconds, cost.seconds, None
        )


def main() -> None:
    cases = {case.__name__: case for case in (cold, idle, watch, many, large, logs, values, libraries)}
    compileall.compile_dir(ROOT / "src", quiet=1)  # pip has compiled the libraries, for both sides.
    processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    chip = processor[1] if processor else platform.machine()
    print(f"{chip}, {os.cpu_count()} cores; Python {platform.python_version()},")
    print(", ".join(f"{name} {version(name)}" for name in ("matplotlib", "pandas", "numpy")), end="\n\n")
    print("| Case | figrepro | Peer | Ratio | Target |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ |= {
            "XDG_CACHE_HOME": f"{scratch}/cache",
            "MPLCONFIGDIR": f"{scratch}/matplotlib",
            "MPLBACKEND": "agg",
        }
        shutil.copytree(ROOT / "figures_data", "four", ignore=shutil.ignore_patterns("as_described"))
        Path("peer").mkdir()
        four_scripts()  # Fills matplotlib's font list and the disk cache.
        for name in sys.argv[1:] or cases:
            for line in cases[name]():
                print(line, flush=True)


if __name__ == "__main__":
    main()
