"""A Scene as a baseline stores it. Every later release must read this format: see docs/checking.md."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from pydantic import BaseModel

from figrepro.base.columns import Labels
from figrepro.base.errors import error
from figrepro.checks.baselines.digest import Digest
from figrepro.checks.baselines.format1 import figure_settings, panel_settings
from figrepro.checks.baselines.presentation import Settings
from figrepro.scene import Numbers, Scene

FORMAT = 1
TOP_KEYS = {"format", "stamp", "numbers", "figure", "panels"}
_ROWS_LISTED = 5000  # For a whole figure. Past that, the longest blocks are digested.
_CHUNKS = 64


class BlockKey(NamedTuple):
    panel: str
    series: str
    part: str


@dataclass(frozen=True)
class Snapshot:
    figure: Settings
    panels: Mapping[str, Settings]
    blocks: Mapping[BlockKey, Numbers | Digest]
    stamp: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, scene: Scene, stamp: Mapping[str, str] | None = None) -> "Snapshot":
        blocks: dict[BlockKey, Numbers | Digest] = {}
        for panel, block in scene.numbers():
            key = BlockKey(str(panel), str(block.series), block.part)
            while key in blocks:
                key = key._replace(part=f"{key.part}+")
            blocks[key] = block
        panels = {str(panel.name): panel_settings(panel) for panel in scene.panels}
        return cls(figure_settings(scene), panels, blocks, stamp or {})

    def to_json(self) -> str:
        lengths = {key: len(block) for key, block in self.blocks.items() if isinstance(block, Numbers)}
        chunk_rows = 2 ** math.ceil(math.log2(max(sum(lengths.values()) / _CHUNKS, 256)))
        shortest_first = sorted(lengths, key=lengths.__getitem__)
        totals = np.cumsum([lengths[key] for key in shortest_first])
        listed = {key for key, total in zip(shortest_first, totals, strict=True) if total <= _ROWS_LISTED}
        numbers = []
        for key, block in self.blocks.items():
            if isinstance(block, Numbers) and key not in listed:
                block = Digest.of(block, chunk_rows)
            body = {"digest": block.model_dump()} if isinstance(block, Digest) else _listed(block)
            numbers.append({**key._asdict(), **body})
        content = {
            "format": FORMAT,
            "stamp": self.stamp,
            "numbers": numbers,
            "figure": self.figure,
            "panels": self.panels,
        }
        return _laid_out(content) + "\n"

    @classmethod
    def from_json(cls, data: bytes) -> "Snapshot":
        remedy = "Restore it from git, or look at the figure and run `figrepro accept`."
        try:
            content = json.loads(data)
            if isinstance(version := content["format"], int) and version > FORMAT:
                raise error(
                    f"the baseline has format {version}, newer than {FORMAT}", hint="Upgrade figrepro."
                )
            stored = _Stored.model_validate(content)
            blocks = {
                BlockKey(block.panel, block.series, block.part): block.restored() for block in stored.numbers
            }
        except (ValueError, KeyError, TypeError, IndexError, RecursionError) as cause:
            raise error("the baseline is corrupt", hint=remedy) from cause
        is_whole = {key.panel for key in blocks} <= set(stored.panels) and all(stored.panels.values())
        if (
            version != FORMAT
            or not is_whole
            or not {"figure", "page"} <= set(stored.figure)
            or not stored.stamp
        ):
            raise error("the baseline is corrupt", hint=remedy)
        return cls(stored.figure, stored.panels, blocks, stored.stamp)


def _listed(block: Numbers) -> dict[str, Any]:
    columns: dict[str, list[Any]] = {} if block.at is None else {"at": block.at.tolist()}
    for name, values in block.columns.items():
        columns[name] = [None if math.isnan(value) else value for value in values.tolist()]
    if block.provenance is not None:
        columns["provenance"] = block.provenance.tolist()
    rows = [list(row) for row in zip(*columns.values(), strict=True)]
    return {"derived": sorted(block.derived), "columns": list(columns), "rows": rows}


def _laid_out(value: Any, indent: str = "") -> str:
    """JSON with a line for each row of numbers and each thing's settings, so that a git diff reads well."""
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    is_settings = (
        isinstance(value, dict)
        and not {"rows", "digest"} & set(value)
        and not all(isinstance(i, dict) for i in items)
    )
    if (indent and is_settings) or not any(isinstance(item, dict | list) for item in items):
        return json.dumps(value, ensure_ascii=False)
    inner = indent + "  "
    keys = (
        [f"{json.dumps(key, ensure_ascii=False)}: " for key in value]
        if isinstance(value, dict)
        else [""] * len(items)
    )
    body = ",\n".join(f"{inner}{key}{_laid_out(item, inner)}" for key, item in zip(keys, items, strict=True))
    opening, closing = "{}" if isinstance(value, dict) else "[]"
    return f"{opening}\n{body}\n{indent}{closing}"


class _StoredBlock(BaseModel, defer_build=True):
    panel: str
    series: str
    part: str
    derived: list[str] = []
    columns: list[str] = []
    rows: list[list[str | float | None]] = []
    digest: Digest | None = None

    def restored(self) -> Numbers | Digest:
        if self.digest:
            return self.digest
        if any(len(row) != len(self.columns) for row in self.rows):
            raise ValueError("ragged rows")
        cells = {name: [row[index] for row in self.rows] for index, name in enumerate(self.columns)}
        at, provenance = (
            Labels.of(map(str, cells.pop(name))) if name in cells else None for name in ("at", "provenance")
        )
        if not cells or (at is None and "x" not in cells):
            raise ValueError("no columns")
        columns = {name: np.array(values, dtype=float) for name, values in cells.items()}
        return Numbers(self.series, columns, at, frozenset(self.derived), None, provenance, self.part)


class _Stored(BaseModel, defer_build=True):
    stamp: dict[str, str]
    numbers: list[_StoredBlock]
    figure: Settings
    panels: dict[str, Settings]
