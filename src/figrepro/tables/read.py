"""The ways into a table: files, rows or text written in a spec, and a DataFrame."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from figrepro.tables.delimited import read_delimited
from figrepro.tables.grid import Body, table_of
from figrepro.tables.locate import find_files
from figrepro.tables.options import ReadOptions
from figrepro.tables.table import Source, Table, stack

__all__ = ["ReadOptions", "from_records", "from_text", "read_files"]


def read_files(
    patterns: Sequence[str], folder: Path, options: ReadOptions, wanted: Collection[str] | None = None
) -> Table:
    paths = [path for pattern in patterns for path in find_files(pattern, folder)]
    sources = [Source(path.relative_to(folder).as_posix(), folder) for path in paths]
    return stack([read_delimited(s.path.read_text("utf-8-sig"), s, options) for s in sources])


def from_records(
    rows: Sequence[Mapping[str, str | None]], lines: Sequence[int], file: Path, options: ReadOptions
) -> Table:
    names = list(dict.fromkeys(name for row in rows for name in row))
    cells = [[row.get(name) or "" for name in names] for row in rows]
    return table_of(names, Body(len(names), Source(file.name, file.parent), list(lines), cells), options)


def from_text(text: str, first_line: int, file: Path, options: ReadOptions) -> Table:
    return read_delimited(text, Source(file.name, file.parent), options, first_line)
