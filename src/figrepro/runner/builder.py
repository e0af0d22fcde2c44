"""Building whichever specs have changed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from figrepro.base.errors import Problem
from figrepro.base.files import write_if_changed
from figrepro.base.project import SpecFile
from figrepro.paper import numbers_file
from figrepro.runner import cache
from figrepro.runner.cache import Record, Request


class Outcome(NamedTuple):
    spec: SpecFile
    record: Record | None  # None if it failed.
    errors: Sequence[Problem]
    warnings: Sequence[Problem]
    patterns: Sequence[str] = ()
    was_cached: bool = False


def build(
    requests: Sequence[Request],
    jobs: int | None,
    force: bool,
    on_start: Callable[[int], None] = lambda count: None,
) -> Iterator[Outcome]:
    """An outcome for each request. `on_start` is told how many have to be drawn, if any."""
    stale = []
    definitions = {}
    for request in requests:
        if not force and (record := cache.recall(request)):
            definitions[request.spec.name] = record.definitions
            yield Outcome(request.spec, record, [], record.warnings, record.patterns, was_cached=True)
        else:
            stale.append(request)
    if stale:
        from figrepro.runner.workers import in_workers

        on_start(len(stale))
        for request, outcome in in_workers("figrepro.runner.job:build_one", stale, jobs):
            if isinstance(outcome, Problem):
                outcome = Outcome(request.spec, None, [outcome], [])
            definitions[request.spec.name] = outcome.record and outcome.record.definitions
            yield outcome
    if built := {name: lines for name, lines in definitions.items() if lines is not None}:
        _update_numbers(requests[0].folder, built)


def _update_numbers(folder: Path, built: dict[str, Sequence[str]]) -> None:
    path = folder / numbers_file.FILE_NAME
    # Another build may write in between; merging until nothing changes keeps the numbers of both.
    for _ in range(5):
        existing = ""
        with suppress(OSError):
            existing = path.read_text("utf-8", errors="replace")
        text = numbers_file.merged(existing, built, lambda name: (folder / f"{name}.tex").exists())
        if not write_if_changed(path, text.encode()):
            break
