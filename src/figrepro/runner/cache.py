"""What each output was made from, by content. An idle build runs little else, so this imports little."""

import hashlib
import json
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import figrepro
from figrepro.base import limits
from figrepro.base.errors import FigreproError, Place, Problem
from figrepro.base.files import write_file
from figrepro.base.project import SpecFile, shared_settings_for
from figrepro.tables.locate import find_files


class Request(NamedTuple):
    spec: SpecFile
    folder: Path
    formats: tuple[str, ...] | None
    venue: str | None


class Record(NamedTuple):
    """A finished build of one spec."""

    patterns: Sequence[str]
    data_files: Sequence[str]
    digests: dict[str, str | None]  # Of every input and output.
    outputs: Sequence[str]
    warnings: Sequence[Problem]
    definitions: Sequence[str] | None  # Its lines in the file of LaTeX numbers.


def digest(path: str | Path) -> str | None:
    try:
        with open(path, "rb") as file:
            if os.fstat(file.fileno()).st_size > limits.DATA_BYTES.most:
                return None
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def data_files(patterns: Iterable[str], spec: Path) -> list[str]:
    return [str(file) for pattern in patterns for file in find_files(pattern, spec.parent)]


def remember(request: Request, record: Record) -> None:
    body = json.dumps([_conditions(request), *record])
    with suppress(FigreproError):  # A read-only home only makes builds slower.
        write_file(_record_path(request), f"{_hash(body)}\n{body}".encode(), overwrite=True)


def recall(request: Request) -> Record | None:
    """The last build, if nothing that it read or wrote has changed since."""
    try:
        checksum, _, body = _record_path(request).read_text("ascii").partition("\n")
        if checksum != _hash(body):
            return None
        conditions, *fields = json.loads(body)
        if conditions != _conditions(request):
            return None
        record = Record(*fields)
        if data_files(record.patterns, request.spec.path) != record.data_files:
            return None
    except (OSError, ValueError, FigreproError):
        return None
    if any(digest(path) != known for path, known in record.digests.items()):
        return None
    return record._replace(
        warnings=[Problem(text, place and Place(*place), hint) for text, place, hint in record.warnings]
    )


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def _record_path(request: Request) -> Path:
    """Kept out of the output folder, which people commit and upload."""
    home = (
        os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or os.path.expanduser("~/.cache")
    )
    return Path(home, "figrepro", _hash(os.path.abspath(request.folder / request.spec.name))[:32])


def _conditions(request: Request) -> str:
    return _hash(repr([request, os.getcwd(), shared_settings_for(request.spec.path), _software()]))


@cache
def _software() -> list[Any]:
    """Our own code, and the version of every installed package, read without importing any."""
    installed = []
    for folder in sys.path:
        with suppress(OSError):
            installed += sorted(
                name for name in os.listdir(folder) if name.endswith((".dist-info", ".egg-info"))
            )
    code = hashlib.sha256()
    for parent, children, names in os.walk(os.path.dirname(figrepro.__file__)):
        children[:] = sorted(set(children) - {"__pycache__", "examples", "extract"})
        for name in sorted(names):
            with open(os.path.join(parent, name), "rb") as file:
                code.update(file.read())
    return [sys.version, installed, code.hexdigest()]
