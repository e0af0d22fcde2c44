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
    result = cli("check", spec, "--verbose")
    assert (result.exit_code, words in result.stdout) == (status, True)
    assert ("The top" in cli("check", spec).stdout) == bool(status)


BARS = "kind: bars\ncategory: b\ny: v\nseries: m\n"
PANELS = "kind: bars\ncategory: m\ny: v\npanel: b\n"
LACKING = "m,b,v\nOurs,MATH,80\nBase,MATH,70\nBase,GSM,75\nOther,GSM,60\n"


@pytest.mark.parametrize(
    ("spec", "check", "holds"),
    [
        (BARS, 'y("Ours") > y("Base")', None),
        (BARS, 'y("Ours") > y("Other")', None),
        (BARS, 'min(2 * y("Ours") - abs(y("Base"))) > 0', None),
        (BARS + "where: {m: {not: Other}}\n", 'y("GSM") < 2 * y("MATH")', None),
        (PANELS, 'y("Ours") > y("Base")', None),
        (PANELS, 'y("Ours") > y("Other")', None),
        (BARS, 'y("Ours") > y("Base", without="GSM")', True),
        (BARS, 'y("Ours", "MATH") > y("Base")', True),
        (BARS, 'max(y("Ours")) > y("Base")', True),
        (PANELS, 'y("Ours", "MATH") > y("Base")', True),
        ("kind: scatter\nx: v\ny: v\nseries: m\n", 'y("Ours") > y("Base")', True),
    ],
)
def test_a_lone_value_meets_only_its_like_unless_it_is_named(spec, check, holds):
    (found,) = load(f"{spec}claims: [{{says: Wins, check: {json.dumps(check)}}}]", LACKING).verdicts()
    assert (found.holds, "one lacks" in found.evidence) == (holds, holds is None)


def test_a_curve_of_one_step_does_not_win_at_every_step():
    assert (
        "one lacks `2`" in verdict('y("ours") > y("base")', "x,y,s\n1,9,ours\n1,1,base\n2,2,base\n").evidence
    )


@pytest.mark.parametrize("zero", ["0", "0.0", "-0"])
def test_zero_is_exact(zero):
    data = "x,y,s\n1,0.3,a\n1,0.29,b\n1,0.1,c\n"
    assert verdict(f'y("a") - y("b") == {zero}', data).holds is False
    assert verdict(f'{zero} != y("a") - y("b")', data).holds is True
    assert verdict(f'y("a") - 3 * y("c") == {zero}', data).holds is True
