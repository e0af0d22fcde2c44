"""Timing whole processes."""

import os
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
FIGREPRO = Path(sys.executable).with_name("figrepro")
Command = Sequence[str | Path]


class Comparison(NamedTuple):
    case: str
    ours: float
    peer: float
    target: float | None = None  # For the ratio.
    unit: str = "s"


class Cost(NamedTuple):
    seconds: float
    megabytes: float = 0  # The peak of the largest single process.


def run(*commands: Command, jobs: int = 2) -> Cost:
    def peak_of(command: Command) -> float:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            assert process.stderr
            messages = process.stderr.read().decode()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"{command} failed:\n{messages}")
        return usage.ru_maxrss / 1024

    start = time.perf_counter()
    with ThreadPoolExecutor(jobs) as pool:
        peak = max(pool.map(peak_of, commands))
    return Cost(time.perf_counter() - start, peak)


def python(script: str, *arguments: object) -> Command:
    return [sys.executable, ROOT / "benchmarks" / script, *map(str, arguments)]


def from_cold(*arguments: str) -> Cost:
    for folder in ("figures", "cache"):
        shutil.rmtree(folder, ignore_errors=True)
    return run([FIGREPRO, "build", "-j2", *arguments])


def alternate(rounds: int, *rivals: Callable[[], Cost]) -> list[Cost]:
    """The median cost of each. They take turns, so that a change in the machine's load falls on all alike."""
    samples = [[rival() for rival in rivals] for _ in range(rounds)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*samples, strict=True)]
