"""The first half of the pipeline: from a spec and its data to a Scene."""

from pathlib import Path

from figrepro.base.errors import Problems, located
from figrepro.base.project import shared_settings_for
from figrepro.compose.assemble import compose
from figrepro.compose.dataset import columns_wanted, read_dataset
from figrepro.compose.registry import load_kind
from figrepro.scene import Scene
from figrepro.spec.data import filter_rows, read_table
from figrepro.spec.document import Document, read_document
from figrepro.spec.options import Options, Shared
from figrepro.spec.page import page_for
from figrepro.spec.validate import validate
from figrepro.tables.table import Table


def read_options(path: Path, problems: Problems) -> tuple[Options, Shared]:
    """A spec over its shared settings. Faults that leave enough to check the data stay in `problems`."""
    options, shared = None, Shared()
    if shared_path := shared_settings_for(path):
        with problems.gather():
            shared = validate(Shared, read_document(shared_path, problems), problems) or shared
    with problems.gather():
        options = parse_options(read_document(path, problems), problems)
    if options is None:
        problems.raise_any()
    assert options is not None
    inherited = shared.model_fields_set - options.model_fields_set - {"venue", "venues", "styles"}
    changes = {key: getattr(shared, key) for key in inherited} | {"waive": (*shared.waive, *options.waive)}
    return options.model_copy(update=changes), shared


def parse_options(document: Document, problems: Problems) -> Options | None:
    with problems.gather(document.place("kind")):
        options: Options | None = validate(
            load_kind(document.content.get("kind")).options, document, problems
        )
        return options
    return None


def load_scene(
    options: Options, shared: Shared, problems: Problems, table: Table | None = None, venue: str | None = None
) -> Scene:
    with problems.gather():
        page_for(
            options, shared, venue, is_wide=False
        )  # For its errors, which should not wait for the data's.
    with problems.gather():
        table = read_table(options, columns_wanted(options)) if table is None else table
        data = read_dataset(options, filter_rows(options, table), shared.styles)
    problems.raise_any()
    del table  # Large tables hold more than the Scene needs.
    with located(options.place()):
        sheet = load_kind(options.kind).draw(options, data)
    return compose(options, data, sheet, page_for(options, shared, venue, sheet.is_wide))
