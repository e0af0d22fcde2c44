"""The NumPy columns that tables and Scenes share: numbers, names, and where each row came from."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from figrepro.errors import Place

Floats: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.integer[Any]]
Flags: TypeAlias = NDArray[np.bool_]
# A slice selects without copying, which is what keeps ten million rows cheap.
Rows: TypeAlias = slice | Integers | Flags


@dataclass(frozen=True, eq=False)
class Labels:
    """A column of text, held as codes into its distinct `names`."""

    codes: Integers
    names: tuple[str, ...]

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Labels":
        index: dict[str, int] = {}
        codes = [index.setdefault(text, len(index)) for text in texts]
        return cls(np.array(codes, dtype=np.min_scalar_type(len(index))), tuple(index))

    @classmethod
    def repeat(cls, text: str, count: int) -> "Labels":
        return cls(np.broadcast_to(np.uint8(0), count), (text,))

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, row: int) -> str:
        return self.names[int(self.codes[row])]

    def take(self, rows: Rows) -> "Labels":
        """The chosen rows. `names` is kept whole, so some may no longer occur."""
        return Labels(self.codes[rows], self.names)

    def tolist(self) -> list[str]:
        return [self.names[code] for code in self.codes.tolist()]


@dataclass(frozen=True, eq=False)
class Origins:
    """The file and line of each row."""

    files: Labels
    lines: Integers

    def __getitem__(self, row: int) -> Place:
        return Place(self.files[row], int(self.lines[row]) or None)

    def take(self, rows: Rows) -> "Origins":
        return Origins(self.files.take(rows), self.lines[rows])
