"""What became of one claim."""

from typing import NamedTuple

from figrepro.base.errors import Place


class Verdict(NamedTuple):
    says: str
    place: Place
    holds: bool | None  # None if the numbers that it needs are not there.
    refuted: bool
    evidence: str

    @property
    def is_expected(self) -> bool:
        return self.holds is not None and self.holds != self.refuted

    @property
    def status(self) -> str:
        if self.holds is None:
            return "cannot be checked"
        if self.refuted:
            return "marked as refuted, but holds" if self.holds else "refuted"
        return "holds" if self.holds else "not supported"

    def __str__(self) -> str:
        return f'{self.status}: "{self.says}": {self.evidence}'
