import json

import pytest
from scipy import stats
from support import CURVES, cli, edit, error_of, load, write

pytestmark = pytest.mark.usefixtures("folder")
SPEC = CURVES + "series: s\n"
DATA = "x,y,s\n1,83.16,base\n2,80,base\n3,70,base\n1,84.4,ours\n2,81,ours\n3,79,ours\n"


def verdict(check, data=DATA):
    return load(f"{SPEC}claims: [{{says: It is so, check: {json.dumps(check)}}}]", data).verdicts()[0]


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ('y("ours", 1) - y("base", 1) == 1.2', True),
        ('y("ours", 1) - y("base", 1) == 1.20', False),
        ('y("ours", 1) - y("base", 1) == 1.24', True),
        ('y("ours", 1) - y("base", 1) == 1.3', False),
        ('y("ours", 1) - y("base", 1) >= 1.24', True),
        ('y("ours", 1) - y("base", 1) > 1.24', False),
        ('y("base", 1) / 1e6 == 8.32e-05', True),
        ('y("base", 1) / 1e6 != 8.31e-05', True),
        ('y("base", 3) - y("ours", 3) == -9', True),
        ('y(series="ours") > y(series="base")', True),
        ("y() > 75", False),
        ("max(y(without=[1, 2])) == 79", True),
        ("70 <= y() < 85 and not max(y()) > 90", True),
        ('min(y()) > 90 or mean(y("o*", without=1)) == 80.0', True),
        ('rank(y("base", at=1), y()) == 2 and count(y()) == 6', True),
        (f'correlation(x("ours"), y("ours")) == {stats.pearsonr([1, 2, 3], [84.4, 81, 79])[0]:.9f}', True),
    ],
)
def test_conditions(check, holds):
    assert verdict(check).holds is holds


@pytest.mark.parametrize(
    ("check", "reason"),
    [
        ('y("our") > 1', "Did you mean `ours`?"),
        ('y("ours", without="bsae") > 1', "Did you mean `base`?"),
        ("gain() > 1", "no function `gain`"),
        ("lead > 1", "no number `lead`"),
        ("max(y()) / 0 > 1", "no finite value"),
        ("9 ** 9 ** 9 ** 9 > 1", "no finite value"),
        ('"a" * 999999999 == 1', "stands where a number should"),
        ('y("ours") > y()', "cannot pair"),
        ('y("ours", without=1) > y("base", without=2)', "different panels, series or positions"),
        ("max() > 1", "cannot be worked out"),
        ('__import__("os") == 1', "no function"),
    ],
)
def test_a_claim_that_cannot_be_checked_never_passes(check, reason):
    found = verdict(check)
    assert not found.is_expected
    assert reason in found.evidence


@pytest.mark.parametrize(
    "check",
    [
        "y().__class__ == 1",
        "[n for n in y()] == 1",
        "(lambda: 1)() == 1",
        "y()[0] == 1",
        "y(without=1, without=2) == 1",
        "max(y())",
        "1 + " * 900 + "1 == 1",
    ],
)
def test_anything_but_arithmetic_is_refused_on_loading(check):
    assert "figure.yaml:5" in error_of(f"{SPEC}claims: [{{says: It is so, check: {json.dumps(check)}}}]")


def test_the_work_for_one_spec_is_bounded(monkeypatch):
    monkeypatch.setattr("figrepro.checks.claims.lookups._MOST_WORK", 50_000)
    assert "too much work" in verdict(" + ".join(["max(y())"] * 40) + " > 0").evidence


def test_check_prints_the_stated_and_the_actual_number_even_after_accept():
    numbers = "numbers:\n  lead: y('ours', 1) - y('base', 1)\n"
    spec = write(SPEC + numbers + "claims:\n- {says: Ours leads by 1.2, check: lead == 1.2}", DATA)
    edit("figure.csv", "84.4", "84.1")
    assert "not supported" in cli("accept", spec).stderr
    result = cli("check", spec)
    assert result.exit_code == 1
    assert '"Ours leads by 1.2": stated lead == 1.2; lead is 0.94 (figure.yaml:8)' in result.stdout


@pytest.mark.parametrize(
    ("stated", "status", "words"), [(99, 0, "refuted:"), (84.4, 1, "marked as refuted, but holds")]
)
def test_a_refuted_claim_fails_if_it_comes_true(stated, status, words):
    spec = write(f"{SPEC}claims: [{{says: The top, check: max(y()) == {stated}, refuted: true}}]", DATA)
    cli("accept", spec)
    result = cli("check", spec)
    assert (result.exit_code, words in result.stdout) == (status, True)
