"""Kinds, found through the `figrepro.kinds` entry points. Ours register as anyone else's do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any, Generic, TypeVar

from figrepro.errors import error, suggest
from figrepro.figures.dataset import Dataset
from figrepro.figures.drawing import Sheet
from figrepro.spec.options import Options
from figrepro.spec.schema import schema_of

KindOptions = TypeVar("KindOptions", bound=Options)


@dataclass(frozen=True)
class Kind(Generic[KindOptions]):
    options: type[KindOptions]
    draw: Callable[[KindOptions, Dataset], Sheet]


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="figrepro.kinds")}


def kind_names() -> list[str]:
    return sorted(_installed())


def load_kind(name: object) -> Kind[Any]:
    if not isinstance(name, str) or name not in _installed():
        message = "`kind` is missing" if name is None else f"unknown kind `{name}`"
        raise error(message, hint=suggest(str(name or ""), kind_names(), "kinds"))
    entry = _installed()[name]
    hint = f"Mend or uninstall the package that provides `{entry.value}`."
    try:
        kind = entry.load()
    except Exception as cause:
        raise error(f"the kind `{name}` failed to load: {cause}", hint=hint) from cause
    if not isinstance(kind, Kind):
        raise error(f"the kind `{name}` is not a `figrepro.kit.Kind`", hint=hint)
    return kind


def json_schema() -> dict[str, Any]:
    return schema_of({name: load_kind(name).options for name in kind_names()})
