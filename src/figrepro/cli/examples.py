"""`figrepro examples`."""

from pathlib import Path

import click

import figrepro
from figrepro.base.errors import Place, error
from figrepro.base.files import write_file
from figrepro.base.project import DEFAULT_FOLDER


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path), default=DEFAULT_FOLDER)
def examples(folder: Path) -> None:
    """Copy the four reproductions, with their data, into FOLDER (by default figures_data)."""
    package = Path(figrepro.__file__).parent
    # A wheel carries a copy; an editable install has the checkout's own.
    source = package / "examples" if (package / "examples").is_dir() else package.parents[1] / DEFAULT_FOLDER
    copies = {
        folder / file.name: file for file in sorted(source.iterdir()) if file.suffix in (".yaml", ".csv")
    }
    for target in copies:
        if target.exists():
            raise error("already exists, so nothing was copied", Place(str(target)), "Name another folder.")
    for target, file in copies.items():
        write_file(target, file.read_bytes())
    click.echo(f"Wrote {len(copies)} files. Next: figrepro build {folder}")
