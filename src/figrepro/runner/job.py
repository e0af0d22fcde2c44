"""Building one spec."""

import hashlib
import inspect
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from figrepro.base.errors import FigreproError, Problems
from figrepro.base.files import write_file
from figrepro.base.project import FORMATS, shared_settings_for
from figrepro.compose.loading import read_options
from figrepro.compose.registry import load_kind
from figrepro.paper import latex
from figrepro.runner import cache
from figrepro.runner.builder import Outcome
from figrepro.runner.cache import Record, Request
from figrepro.runner.guard import guarded
from figrepro.runner.pipeline import Pipeline


def build_one(request: Request) -> Outcome:
    spec = request.spec.path
    # Noted before reading, so that a file saved in mid-build is never taken as built.
    settings = [str(path) for path in (spec, shared_settings_for(spec)) if path]
    digests = {path: cache.digest(path) for path in settings}
    patterns: tuple[str, ...] = ()
    with guarded(spec) as trouble, ThreadPoolExecutor(1) as background:
        problems = Problems()
        options, shared = read_options(spec, problems)
        patterns, data = options.data.file, []
        with suppress(FigreproError):  # Reading the data reports this, with its line.
            data = cache.data_files(patterns, spec)
        before = _versions(data)
        figure = Pipeline.from_options(options, shared, problems, venue=request.venue)
        data_digests = background.submit(lambda: {path: cache.digest(path) for path in data})

        formats = set(request.formats or options.formats)
        definitions = None
        # A snippet from an earlier build is kept current, or the paper's numbers would drift from the figure.
        if "tex" in formats or _is_our_snippet(request.folder / f"{request.spec.name}.tex"):
            formats |= {"tex", "pdf"}
            figure.export("tex", request.spec.name)  # Its errors come before any file is replaced.
            definitions = latex.definitions(request.spec.name, figure.numbers())
        outputs = []
        for format in filter(formats.__contains__, FORMATS):
            content = figure.export(format, request.spec.name)
            write_file(
                path := request.folder / f"{request.spec.name}.{format}", content, overwrite=format != "tex"
            )
            outputs.append(str(path))
            digests[str(path)] = hashlib.sha256(content).hexdigest()
        figure.warn_of_faults()
        tools = [*figure.picture.font_files, inspect.getfile(load_kind(options.kind).draw)]
        digests |= data_digests.result() | {str(path): cache.digest(str(path)) for path in tools}
    if trouble.errors:
        return Outcome(request.spec, None, trouble.errors, trouble.warnings, patterns)
    record = Record(patterns, data, digests, outputs, trouble.warnings, definitions)
    if before == _versions(data):
        cache.remember(request, record)
    return Outcome(request.spec, record, [], trouble.warnings, patterns)


def _is_our_snippet(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(latex.HEADER.encode())


def _versions(paths: list[str]) -> list[tuple[int, ...]]:
    try:
        return [(status.st_ino, status.st_size, status.st_mtime_ns) for status in map(os.stat, paths)]
    except OSError:
        return []
