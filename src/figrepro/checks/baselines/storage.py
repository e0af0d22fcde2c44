"""The two files of a baseline."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from figrepro.base.errors import Place, error, located
from figrepro.checks.baselines.snapshot import Snapshot


def files_of(folder: Path, name: str) -> tuple[Path, Path]:
    return folder / f"{name}.json", folder / f"{name}.png"


def read_file(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise error(
            "the baseline is missing", Place(str(path)), "Look at the figure, then run `figrepro accept`."
        ) from None
    except OSError as cause:
        raise error(f"the baseline cannot be read: {cause.strerror}", Place(str(path))) from cause


def read_snapshot(path: Path) -> Snapshot:
    with located(Place(str(path))):
        return Snapshot.from_json(read_file(path))


def _is_snapshot(path: Path) -> bool:
    """The folder may hold other JSON, such as pytest-mpl's hashes, which is not ours to judge or delete."""
    if path.suffix != ".json" or not path.is_file():
        return False
    with path.open("rb") as file:
        return bool(re.match(rb'\s*\{\s*"format":\s*\d+,\s*"stamp"', file.read(200)))


def orphans(folder: Path, within: Iterable[Path], names: Iterable[str]) -> list[Path]:
    """A file of each baseline, in those subfolders, that belongs to none of the specs."""
    owned = {path for name in names for path in files_of(folder, name)}
    found = {
        Path(parent, file)
        for subfolder in within
        for parent, _, files in os.walk(folder / subfolder)
        for file in files
        if not file.startswith(".") and (file.endswith(".png") or _is_snapshot(Path(parent, file)))
    }
    left = found - owned
    return sorted(path for path in left if path.suffix == ".json" or path.with_suffix(".json") not in left)
