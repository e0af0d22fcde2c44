"""Specs within a spec, as documents of their own whose keys keep the lines where they were written."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from figrepro.spec.document import Document, KeyPath


def nested(document: Document, *keys: str | int) -> Document:
    """The mapping at those keys. One item stands for a list of one."""
    content: Any = document.content
    path: KeyPath = ()
    for key in keys:
        if not (isinstance(key, int) and isinstance(content, dict)):
            content, path = content[key], (*path, key)
    lines = {inner[len(path) :]: line for inner, line in document.lines.items() if inner[: len(path)] == path}
    return Document(document.path, content, lines)


def only(document: Document, keys: Collection[str]) -> Document:
    return replace(document, content={key: value for key, value in document.content.items() if key in keys})


def without(document: Document, keys: Collection[str]) -> Document:
    return only(document, document.content.keys() - set(keys))


def inheriting(
    child: Document, parent: Document, keys: Collection[str], merged: Mapping[str, str] = {}
) -> Document:
    """`child` with those of the parent's `keys` that it lacks. A key that it sets to null is left out.

    A key in `merged` takes what it lacks from the parent's mapping; its value there is the key's shorthand.
    """
    content = only(parent, keys).content | child.content
    for key, shorthand in merged.items():
        if child.content.get(key) is not None and isinstance(outer := parent.content.get(key), dict):
            content[key] = outer | (own if isinstance(own := child.content[key], dict) else {shorthand: own})
    inherited = {
        path: line
        for path, line in parent.lines.items()
        if path and path[0] in keys and path[0] not in child.content
    }
    content = {key: value for key, value in content.items() if value is not None}
    return Document(child.path, content, inherited | child.lines)
