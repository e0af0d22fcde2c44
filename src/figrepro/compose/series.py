"""The rows of one series in one panel."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from figrepro.base.columns import Floats, Labels, Origins, Rows
from figrepro.base.errors import Place
from figrepro.scene import Numbers


@dataclass(frozen=True, eq=False)
class Series:
    """Columns are named after the spec's keys, not the file's: `series["y"]`, `series.names["label"]`."""

    name: str
    panel: str
    columns: Mapping[str, Floats]
    names: Mapping[str, Labels]
    origins: Origins
    folder: Path
    provenance: Labels | None = None
    derived: frozenset[str] = frozenset()

    def __getitem__(self, key: str) -> Floats:
        return self.columns[key]

    def __len__(self) -> int:
        return len(self.origins.lines)

    def __str__(self) -> str:
        return " / ".join(filter(None, (self.panel, self.name))) or "the data"

    def place(self, row: int = 0) -> Place:
        file, line = self.origins[row]
        return Place(str(self.folder / file), line)

    def take(self, rows: Rows) -> "Series":
        return replace(
            self,
            columns={key: column[rows] for key, column in self.columns.items()},
            names={key: labels.take(rows) for key, labels in self.names.items()},
            origins=self.origins.take(rows),
            provenance=None if self.provenance is None else self.provenance.take(rows),
        )

    def with_derived(self, **columns: Floats) -> "Series":
        return replace(self, columns={**self.columns, **columns}, derived=self.derived | set(columns))

    def key(self, key: str) -> np.ndarray:
        """A column of numbers, or the positions of a column of names."""
        return self.names[key].codes if key in self.names else self.columns[key]

    def sorted_by(self, *keys: str) -> "Series":
        """In the order of those columns, so that the order of the file's rows cannot change the picture."""
        first = self.key(keys[0])
        if (first[1:] > first[:-1]).all():
            return self
        order = [self.key(key) for key in keys]
        ordered = self.take(np.lexsort(order[::-1]))
        ties = np.logical_and.reduce([ordered.key(key)[1:] == ordered.key(key)[:-1] for key in keys])
        texts = [labels for labels in (*self.names.values(), self.provenance) if labels is not None]
        others = [column for key, column in self.columns.items() if key not in keys]
        if not (texts or others) or not ties.any():
            return ordered
        order += others + [np.argsort(np.argsort(labels.names))[labels.codes] for labels in texts]
        return self.take(np.lexsort(order[::-1]))

    def complete(self, *keys: str) -> "Series":
        """The rows that have a number in each of those columns."""
        missing = np.logical_or.reduce([np.isnan(self[key]) for key in keys])
        return self.take(~missing) if missing.any() else self

    def numbers(self, *keys: str, at: Labels | None = None, part: str = "") -> Numbers:
        """Those of the columns that this series has, for the Scene. `at` defaults to the `x` column."""
        columns = {key: self[key] for key in keys if key in self.columns}
        derived = self.derived & set(columns)
        return Numbers(self.name, columns, at, derived, self.origins, self.provenance, part)
