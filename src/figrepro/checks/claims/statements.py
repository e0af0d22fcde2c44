"""A spec's named numbers, and the verdicts on its claims."""

import re
from typing import NamedTuple

from figrepro.base.errors import FigreproError, Place, Problems, error, located
from figrepro.checks.claims.expressions import Evaluator, parse
from figrepro.checks.claims.lookups import Lookups, Quantity
from figrepro.scene import Scene
from figrepro.scene.text import fill, format_number, pieces
from figrepro.spec.options import Options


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


def check_syntax(options: Options, problems: Problems) -> None:
    for name, number in options.numbers.items():
        with problems.gather(options.place("numbers", name)):
            parse(number.value, is_condition=False)
    with problems.gather(options.place("caption")):
        if command := re.search(
            r"\\[A-Za-z]+\{", "".join(run for run, is_math in pieces(options.caption) if not is_math)
        ):
            hint = "For a caption with commands, write your own `figure` environment around the PDF."
            raise error(f"a caption is text, not LaTeX, so it cannot hold `{command[0]}…}}`", hint=hint)
        fill(options.caption, dict.fromkeys(options.numbers, "0"))
    for index, claim in enumerate(options.claims):
        with problems.gather(options.place("claims", index, "check")):
            parse(claim.check, is_condition=True)


class Statements:
    """Works out the numbers once. One that fails spoils only the claims that use it."""

    def __init__(self, options: Options, scene: Scene) -> None:
        self._options = options
        self._named: dict[str, Quantity] = {}
        self._faults: dict[str, FigreproError] = {}
        self._evaluator = Evaluator(Lookups(scene), self._named)
        for name, number in options.numbers.items():
            try:
                with located(options.place("numbers", name)):
                    value = self._evaluator.value(parse(number.value, is_condition=False))
                    self._named[name] = Quantity.of(value.single(f"`{name}`"))
            except FigreproError as fault:
                self._faults[name] = fault

    def numbers(self) -> dict[str, str]:
        """Each named number, in its format."""
        if self._faults:
            raise FigreproError(*(problem for fault in self._faults.values() for problem in fault.problems))
        formats = {name: number.format for name, number in self._options.numbers.items()}
        return {
            name: format_number(float(value.values[0]), formats[name]) for name, value in self._named.items()
        }

    def verdicts(self) -> list[Verdict]:
        place = self._options.place
        verdicts = [
            Verdict(f"the number {name}", place("numbers", name), None, False, _reason(fault))
            for name, fault in self._faults.items()
        ]
        for index, claim in enumerate(self._options.claims):
            holds: bool | None
            try:
                holds, evidence = self._evaluator.judge(parse(claim.check, is_condition=True))
            except FigreproError as fault:
                holds, evidence = None, [_reason(fault)]
            verdicts.append(
                Verdict(claim.says, place("claims", index), holds, claim.refuted, "; ".join(evidence))
            )
        return verdicts


def _reason(fault: FigreproError) -> str:
    return f"{fault.problems[0].message}. {fault.problems[0].hint}"
