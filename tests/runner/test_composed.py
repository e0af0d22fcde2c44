"""Claims, alt text, the cache and `build --check` reach every part of a composed figure."""

import json
from pathlib import Path

import pytest
from support import cli, edit

from figrepro.base.project import spec_at
from figrepro.runner import builder, watch
from figrepro.runner.builder import Request
from figrepro.runner.pipeline import Pipeline

FILES = {
    "specs/figure.yaml": """kind: subfigures
dpi: 30
formats: [png]
numbers: {last: 'max(x("loss"))', top: 'max(y(layer="tokens"))'}
subfigures:
  - ../parts/loss.yaml
  - kind: box
    data: ../scores/*.csv
    category: model
    y: score
    title: Scores
""",
    "parts/loss.yaml": """kind: curves
data: ../logs/loss.csv
x: day
y: loss
layers: [{data: ../logs/tokens.csv, y: tokens, axis: right}]
numbers: {most: max(y())}
annotations: [{text: "{most}", at: [2024-03-31, 1.5]}]
""",
    "logs/loss.csv": "day,loss\n2024-03-30,3\n2024-03-31,2\n2024-04-01,1\n",
    "logs/tokens.csv": "day,tokens\n2024-03-30,10\n2024-04-01,30\n",
    "scores/1.csv": "model,score\nA,1\nA,2\nA,3\nB,4\nB,5\nB,9\n",
}
SPEC = Path("specs/figure.yaml")


@pytest.fixture(autouse=True)
def _project(folder):
    for name, text in FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)


def verdicts(spec, checks):
    claims = json.dumps([{"says": check, "check": check} for check in checks])
    spec.write_text(f"{spec.read_text()}claims: {claims}\n")
    return {verdict.says: verdict.holds for verdict in Pipeline.load(spec).verdicts()}


def test_claims_find_dates_layers_and_subfigures():
    expected = {
        'y(layer=1, at="2024-03-31") == 2': True,
        'y("2024-04-01", layer="tokens") == 30': True,
        'sum(y("2024-03-*", layer=1)) == 5': True,
        'last == "2024-04-01" and last - min(x()) == 2 * 86400': True,
        'last < "2024-04-01"': False,
        'last < "April"': None,
        'y(at="2024-05-01") > 0': None,
        "y(layer=1) < y(layer=2)": None,
        'y(layer=1, without="2024-03-31") < y(layer=2)': True,
        'q2("B") == 5 and q2(subfigure="Scores", at="A") == 2': True,
        'q2(subfigure="loss") > 0': None,
    }
    assert verdicts(SPEC, expected) == expected
    assert Pipeline.load(SPEC).numbers() == {"last": "2024-04-01", "top": "30"}


def test_a_row_of_panels_meets_another_column_by_column():
    rows = "".join(f"{row},{column},1,{y}\n" for row, column, y in ("AP1", "AQ5", "BP2", "BQ6", "CP9"))
    Path("grid.csv").write_text(f"r,c,x,y\n{rows}")
    Path("grid.yaml").write_text("kind: scatter\ndata: grid.csv\nx: x\ny: y\npanel: {column: c, row: r}\n")
    expected = {'y("A") < y("B")': True, 'y("A") < y("C")': None, 'y("A") < y("C", "P")': True}
    assert verdicts(Path("grid.yaml"), expected) == expected


def test_alt_text_describes_each_part():
    alt = Pipeline.load(SPEC).alt
    assert alt.startswith(
        "Figure in 2 parts. (a): loss and, on the right axis, tokens against day; (b) Scores: score for A, B."
    )
    assert "highest 30 (tokens, at 2024-04-01)" in alt and "highest median 5 (B)" in alt


CHANGES = [
    lambda: edit("logs/tokens.csv", ",10", ",11"),
    lambda: edit("parts/loss.yaml", "y: loss", "y: {column: loss, label: Loss}"),
    lambda: Path("scores/2.csv").write_text("model,score\nA,7\n"),
    lambda: edit("parts/loss.yaml", "max(y(", "min(y("),  # Only the number in an annotation.
]


def test_a_change_to_any_part_is_stale_and_rebuilt():
    assert cli("build", SPEC).exit_code == 0
    for change in CHANGES:
        assert "1 up to date" in cli("build", SPEC).stderr
        assert cli("build", SPEC, "--check").exit_code == 0
        change()
        assert cli("build", SPEC, "--check").exit_code == 1
        assert "1 built" in cli("build", SPEC).stderr


def test_a_changed_date_is_named_in_iso_form():
    cli("accept", SPEC)
    edit("logs/tokens.csv", "04-01", "04-02")
    edit("parts/loss.yaml", "at: [2024-03-31", "at: [2024-03-30")
    edit("parts/loss.yaml", "max(y(", "min(y(")
    found = cli("check", SPEC).stdout
    assert "x 2024-04-01 → 2024-04-02 (../logs/tokens.csv:3)" in found
    assert 'at ["2024-03-31", 1.5] → ["2024-03-30", 1.5]' in found
    assert 'with its numbers "30" → "1"' in found


def test_every_folder_that_is_read_is_watched_even_while_a_file_is_missing(folder):
    Path("scores/1.csv").unlink()
    outcomes = list(builder.build([Request(spec_at(SPEC), Path("figures"), None, None)], 1, False))
    assert outcomes[0].errors
    assert watch._folders([SPEC], outcomes) == [
        folder / name for name in ("logs", "parts", "scores", "specs")
    ]


def test_a_table_in_markdown_or_latex_is_watched_as_data():
    saved = ("results.md", "results.tex", "figure.pdf", "paper.aux")
    assert [watch._may_be_input(None, name) for name in saved] == [True, True, False, False]
