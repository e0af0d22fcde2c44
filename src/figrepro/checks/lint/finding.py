"""One thing that lint objects to."""

from typing import NamedTuple

from figrepro.base.lint_rules import RULES


class Finding(NamedTuple):
    rule: str
    message: str
    remedy: str
    is_advice: bool = False  # Even if its rule is one that fails.

    @property
    def fails(self) -> bool:
        return RULES[self.rule] and not self.is_advice

    def __str__(self) -> str:
        return f"{self.rule}: {self.message}. {self.remedy}"
