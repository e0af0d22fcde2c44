"""A long block of numbers in a few lines, from which a change can still be found."""

import hashlib
import zlib
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field

from figrepro.base.columns import Floats, Labels
from figrepro.scene import Numbers

_Hex = Annotated[str, Field(pattern="^[0-9a-f]{1,16}$")]


class Digest(BaseModel, defer_build=True):
    rows: int
    chunk_rows: int = Field(ge=1)
    # For each chunk, a hash of everything that was read.
    hashes: list[str]
    # For each read column, two sums over its bits, which pin down a single changed value.
    checksums: dict[str, tuple[_Hex, _Hex]]
    # For each derived column, a weighted mean of each chunk, as its last digits may differ by machine.
    means: dict[str, list[float]]

    @classmethod
    def of(cls, block: Numbers, chunk_rows: int) -> "Digest":
        chunks = [slice(start, start + chunk_rows) for start in range(0, len(block), chunk_rows)]
        read = {name: _bits(column) for name, column in block.columns.items() if name not in block.derived}
        hashed: list[NDArray[Any]] = [
            *read.values(),
            *(_text_codes(labels) for labels in (block.at, block.provenance) if labels),
        ]
        return cls(
            rows=len(block),
            chunk_rows=chunk_rows,
            hashes=[_hash([column[chunk] for column in hashed]) for chunk in chunks],
            checksums={name: _checksums(bits) for name, bits in read.items()},
            means={
                name: [_mean(block.columns[name][chunk]) for chunk in chunks]
                for name in sorted(block.derived)
            },
        )

    def differing_chunks(self, other: "Digest") -> list[int]:
        differs = [ours != theirs for ours, theirs in zip(self.hashes, other.hashes, strict=False)]
        for name in self.means.keys() & other.means.keys():
            noise = 1e-13 * max(map(abs, self.means[name]), default=0)
            for chunk, (ours, theirs) in enumerate(zip(self.means[name], other.means[name], strict=False)):
                differs[chunk] |= abs(ours - theirs) > noise
        return [chunk for chunk, differ in enumerate(differs) if differ]

    def single_change(self, block: Numbers, chunk: int) -> tuple[str, int, float] | None:
        """If just one value of `block` differs from those digested: its name, its row, and what it was.

        The plain sum moves by the change, and the weighted sum by the change times the number of its row.
        """
        start = chunk * self.chunk_rows
        for name in sorted(self.checksums.keys() & block.columns.keys()):
            bits = _bits(block.columns[name])
            sums = zip(self.checksums[name], _checksums(bits), strict=True)
            plain, weighted = (np.uint64((int(new, 16) - int(old, 16)) % 2**64) for old, new in sums)
            numbers = _row_numbers(len(bits))[start : start + self.chunk_rows]
            # A round change has several solutions, so each is tried against the hash.
            for row in start + np.flatnonzero(numbers * plain == weighted)[: 8 if plain else 0]:
                restored = block.columns[name].copy()
                restored[row] = (bits[row : row + 1] - plain).view("<f8")[0]
                trial = Digest.of(replace(block, columns={**block.columns, name: restored}), self.chunk_rows)
                if trial.hashes == self.hashes:
                    return name, int(row), float(restored[row]) if np.isfinite(restored[row]) else np.nan
        return None


def _bits(column: Floats) -> NDArray[np.uint64]:
    return np.where(np.isnan(column), np.inf, column + 0.0).astype("<f8", copy=False).view("<u8")


def _row_numbers(count: int) -> NDArray[np.uint64]:
    return np.arange(1, count + 1, dtype=np.uint64)


def _checksums(bits: NDArray[np.uint64]) -> tuple[str, str]:
    return f"{int(bits.sum()):x}", f"{int((bits * _row_numbers(len(bits))).sum()):x}"


def _text_codes(labels: Labels) -> NDArray[np.uint32]:
    return np.array([zlib.crc32(name.encode(errors="replace")) for name in labels.names], dtype="<u4")[
        labels.codes
    ]


def _hash(columns: list[NDArray[Any]]) -> str:
    return hashlib.sha256(b"".join(column.tobytes() for column in columns)).hexdigest()[:12]


def _mean(values: Floats) -> float:
    return float(np.mean(np.nan_to_num(values) * np.linspace(1, 2, len(values))))
