"""Rebuilding on save, in a process that stays warm."""

import gc
import glob
from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from pathlib import Path

import watchfiles

from figrepro.base.project import FORMATS, shared_settings_for
from figrepro.runner.builder import Outcome
from figrepro.runner.guard import guarded
from figrepro.runner.pipeline import Pipeline

_QUIET_MS = 15  # A save is over once the files have been still for this long.
_NEVER_INPUTS = tuple(f".{suffix}" for suffix in (*FORMATS, "aux", "figrepro-draft", "swp", "pyc"))


def watch(
    paths: Sequence[Path],
    outcomes: list[Outcome],
    rebuild: Callable[[], list[Outcome]],
    ready: Callable[[], None],
) -> None:
    """Call `rebuild` after each save, until interrupted. It watches folders, so saving by renaming counts."""
    _warm_up(outcomes)
    gc.collect()
    gc.freeze()  # What is left lives as long as the process, and scanning it would delay every other save.
    is_announced = False
    while True:
        folders = _folders(paths, outcomes)
        is_first = True
        for changes in watchfiles.watch(
            *folders,
            watch_filter=_may_be_input,
            step=_QUIET_MS,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        ):
            # The first pass picks up whatever was saved before watching began.
            if changes or is_first:
                outcomes = rebuild()
            if not is_announced:
                ready()
            is_first, is_announced = False, True
            if changes and _folders(paths, outcomes) != folders:
                break


def _may_be_input(change: watchfiles.Change, path: str) -> bool:
    return not path.endswith((*_NEVER_INPUTS, "~")) and ".git" not in Path(path).parts


def _warm_up(outcomes: Iterable[Outcome]) -> None:
    """Draw once, so that the first save is as quick as the rest."""
    for outcome in outcomes:
        if outcome.record:
            with guarded(outcome.spec.path):
                Pipeline.load(outcome.spec.path).export("pdf", "")
            return


def _folders(paths: Sequence[Path], outcomes: Iterable[Outcome]) -> list[Path]:
    """The outermost folders that hold a spec, its settings, its data or its own font."""
    wanted = list(paths)
    for outcome in outcomes:
        spec = outcome.spec.path
        wanted += filter(None, (spec, shared_settings_for(spec)))
        for pattern in outcome.patterns:
            fixed = takewhile(lambda part: not glob.has_magic(part), Path(pattern).expanduser().parts)
            wanted.append(spec.parent.joinpath(*fixed))
        wanted += map(Path, outcome.record.data_files if outcome.record else ())  # They may be links.
        inputs = outcome.record.digests if outcome.record else ()
        wanted += (
            Path(path) for path in inputs if path.endswith((".ttf", ".otf")) and "site-packages" not in path
        )
    folders = {
        next(folder for folder in (path, *path.parents) if folder.is_dir())
        for path in map(Path.resolve, wanted)
    }
    return sorted(folder for folder in folders if not folders.intersection(folder.parents))
