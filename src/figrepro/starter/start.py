"""From the names of data files to a spec on disk."""

import glob
import json
import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from figrepro.base.errors import FigreproError, Place, error, listing, recorded_warnings, warn
from figrepro.base.files import write_file
from figrepro.compose.registry import json_schema, options_model
from figrepro.runner.pipeline import Pipeline
from figrepro.starter.draft import Draft, commented, flow
from figrepro.starter.guess import guess
from figrepro.tables.locate import is_glob
from figrepro.tables.read import ReadOptions, read_files

SCHEMA_FILE = "figrepro.schema.json"


def start(patterns: Sequence[str], spec: Path | None = None, kind: str | None = None) -> Path:
    """Write a spec for the files or globs, which are relative to the working directory."""
    if kind is not None:
        options_model(kind)  # For its error, before a long file is read.
    table = read_files(patterns, Path(), ReadOptions())
    spec = spec or _default_path(patterns)
    if os.path.lexists(spec):
        raise error(
            "already exists, and was left as it is", Place(str(spec)), "Choose another name with `-o`."
        )
    draft = guess(table, kind)
    data = [_relative(pattern, spec.parent) for pattern in patterns]
    for part in draft.parts or [draft]:
        part.set("data", data[0] if len(data) == 1 else data)
    write_file(spec, _text(draft).encode())
    if filtered := draft.keys.get("where"):
        columns = listing(f"`{column}`" for column in filtered)
        warn(
            f"only some rows are drawn, chosen by {columns}",
            Place(str(spec)),
            "Change `where` to draw others.",
        )
    if not os.path.lexists(schema := spec.with_name(SCHEMA_FILE)):
        write_file(schema, (json.dumps(json_schema(), indent=2) + "\n").encode())
    try:
        with recorded_warnings():  # The build gives these.
            Pipeline.load(spec)
    except FigreproError as caught:
        # The remedy is often a key of the spec, so the spec is worth having all the same.
        for problem in caught.problems:
            warn(*problem)
    return spec


def _default_path(patterns: Sequence[str]) -> Path:
    """Beside a single file; for several, in the working directory and named after their folder."""
    first = Path(patterns[0]).expanduser()
    if len(patterns) == 1 and not is_glob(patterns[0], Path()):
        return first.with_suffix(".yaml")
    folders = [Path(*takewhile(_is_literal, Path(pattern).parent.parts)).absolute() for pattern in patterns]
    shared = Path(os.path.commonpath(folders))
    return Path(f"{shared.name if shared != Path.cwd() else 'figure'}.yaml")


def _is_literal(part: str) -> bool:
    return not glob.has_magic(part)


def _relative(pattern: str, folder: Path) -> str:
    path = os.path.abspath(os.path.expanduser(pattern))
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # On another drive.
        return Path(path).as_posix()


def _text(draft: Draft) -> str:
    lines = [
        f"# yaml-language-server: $schema={SCHEMA_FILE}",
        f"# The data's columns: {listing(map(flow, draft.table.columns), 20)}",
        *draft.lines(),
        commented("# venue: neurips", "sets the width and the font"),
    ]
    return "\n".join(lines) + "\n"
