"""Reading and writing files, so that a failure is explained and never leaves half a file."""

import os
from contextlib import suppress
from pathlib import Path

from figrepro.base.errors import Place, error


def write_atomically(path: Path, data: bytes) -> None:
    """Replace `path` in one step: a reader, or a killed build, sees the old file or the new one."""
    draft = path.with_name(f".{os.getpid()}-{os.urandom(4).hex()}.figrepro-draft")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(data)
        os.replace(draft, path)
    except OSError as cause:
        hint = "Check that its folder is writable, and that no viewer has the file locked."
        raise error(f"cannot be written: {cause.strerror}", Place(str(path)), hint) from cause
    finally:
        with suppress(OSError):
            draft.unlink()


def write_if_changed(path: Path, data: bytes) -> bool:
    """Leave an identical file untouched, so that make and latexmk see nothing to do."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return False
    write_atomically(path, data)
    return True
