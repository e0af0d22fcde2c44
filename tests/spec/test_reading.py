import json
import resource
import subprocess
from pathlib import Path

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from ruamel.yaml import YAML
from support import CURVES, DATA, FIGREPRO, NAMES, cli, error_of, load, warnings_of, write

from figrepro import FigreproError
from figrepro.base.errors import Problems, recorded_warnings
from figrepro.runner.pipeline import Pipeline
from figrepro.spec.document import read_document

pytestmark = pytest.mark.usefixtures("folder")
SCATTER = "kind: scatter\nx: x\ny: y\n"


def test_scalars_stay_as_typed():
    scene = load(
        "kind: scatter\ntitle: no\nx: {column: x, label: 1.10}\ny: {column: y, limits: [1e-5, 10]}"
    ).scene
    assert (scene.title, scene.panels[0].x.label, scene.panels[0].y.limits) == ("no", "1.10", (1e-5, 10))


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("titel: A", ["figure.yaml:4: unknown key `titel`", "Did you mean `title`?"]),
        ("legend: {colums: 2}", ["figure.yaml:4", "Did you mean `columns`?"]),
        ("y: x", ["figure.yaml:4: `y` is given twice", "line 3"]),
        ("series: s\nstyles:\n  a:\n    color: #ff0000", ["figure.yaml:7: `color` has no value", "quotes"]),
        ("series: s\nstyles: {a: {color: #ff0000}}", ["figure.yaml:5", "quotes"]),
        ("series: ss", ["figure.yaml:4", "no column `ss`", "`x`, `y`, `s`"]),
        ("series: s\nstyles: {c: red}", ["figure.yaml:5", "no series `c`", "`a`, `b`"]),
        ("series: s\nstyles: {a: {marker: sqare}}", ["figure.yaml:5", "Did you mean `square`?"]),
        ("series: {column: s, order: [z]}", ["figure.yaml:4", "`z` is not in the data"]),
        ("panel: s\npanels: {c: {title: C}}", ["figure.yaml:5", "no panel `c`"]),
        ("venue: nurips", ["figure.yaml:4", "Did you mean `neurips`?"]),
        ("width: 85", ["figure.yaml:4", "give a unit"]),
        ("height: tall", ["figure.yaml:4", "not a length"]),
        ("font: No Such Font", ["figure.yaml:4", "not installed"]),
        ("font: gone.ttf", ["figure.yaml:4", "no font file"]),
        ("title: $\\nonsense$", ["figure.yaml:4", "math"]),
        ("title: !!python/object/apply:os.getcwd []", ["figure.yaml:4", "not allowed"]),
        ("title: [unclosed", ["figure.yaml:4", "not valid YAML"]),
        ("---\nkind: bars", ["second YAML document"]),
        ("numbers: {n: y(}", ["figure.yaml:4", "not an expression"]),
    ],
)
def test_an_error_names_the_line_and_a_remedy(lines, expected):
    message = error_of(SCATTER + lines)
    assert all(part in message for part in expected), message


def test_a_comment_that_cuts_a_title_short_is_warned_of():
    (warning,) = warnings_of(SCATTER + "title: Run #3\nframe: box  # A true comment")
    assert "figure.yaml:4: `#3` is a comment, so the value is `Run`" in warning


def test_all_errors_of_a_spec_come_together_and_the_other_specs_are_built():
    write("kind: scatter\nx: x\ny: acuracy\ntitel: A\nframe: round", "x,accuracy\n1,2\noops,3\n", "specs/bad")
    write(SCATTER, name="specs/good")
    result = cli("build", "specs", "-f", "png")
    assert result.exit_code == 2
    for place in ("bad.yaml:3", "bad.yaml:4", "bad.yaml:5", "bad.csv:3"):
        assert place in result.stderr
    assert [path.name for path in Path("figures").iterdir()] == ["good.png"]


@pytest.mark.parametrize(
    ("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")]
)
def test_a_spec_reads_the_same_however_an_editor_saved_it(encoding, newline):
    path = write(SCATTER + "title: Café S²R")
    path.write_bytes(path.read_text("utf-8").replace("\n", newline).encode(encoding))
    assert Pipeline.load(path).scene.title == "Café S²R"


@pytest.mark.parametrize(
    ("data", "lines"),
    [("\n  - {x: 1, y: 007}\n  - {x: 2, y: 8}", [5, 6]), ("|\n  x,y\n  1,7\n  2,8", [6, 7])],
)
def test_inline_rows_know_their_lines(data, lines):
    Path("inline.yaml").write_text(f"{CURVES}data: {data}\n")
    rows = [row for row in cli("values", "inline.yaml").stdout.splitlines() if ",y," in row]
    assert rows == [f",,1,y,7,,inline.yaml:{lines[0]}", f",,2,y,8,,inline.yaml:{lines[1]}"]


def test_anchors_and_merges_work():
    scene = load("kind: scatter\nx: &axis {column: x, scale: log}\ny: {<<: *axis, column: y}").scene
    assert (scene.panels[0].y.scale, scene.panels[0].y.label) == ("log", "y")


def test_shared_settings_apply_and_a_spec_overrides_them():
    Path("figrepro.yaml").write_text(
        "venue: mine\nformats: [svg]\nvenues: {mine: {like: acm, column_width: 3in}}\n"
        "styles: {b: {color: teal, marker: star}, absent: red}\n"
    )
    figure = load(CURVES + "series: s\nstyles: {b: {marker: square}}")
    style = figure.scene.entries()[1].style
    assert (style.color, style.marker) == ("#008080", "square")
    assert (figure.scene.page.width, figure.options.formats) == (216, ("svg",))
    assert load(SCATTER + "venue: neurips").scene.page.width == 396
    Path("figrepro.yaml").write_text("\nvenu: acm\n")
    assert "figrepro.yaml:2: unknown key `venu`" in error_of(SCATTER)


def _rows(count):
    return "x,y,s\n" + "".join(f"{row},1,n{row}\n" for row in range(count))


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30))
LIMITS = {
    "1 MB": (SCATTER + "# " + "x" * 10**6, _rows(2)),
    "50 levels": (SCATTER + "title: " + "[" * 5000 + "]" * 5000, _rows(2)),
    "100,000 nodes": (SCATTER + BOMB, _rows(2)),
    "500 panels": (SCATTER + "panel: s", _rows(501)),
    "500 series": (SCATTER + "series: s", _rows(501)),
    "2,000 categories": ("kind: bars\ncategory: s\ny: y", _rows(2001)),
    "200 megapixels": (SCATTER + "width: 100in\nheight: 100in", _rows(2)),
}


@pytest.mark.parametrize("limit", LIMITS)
def test_each_limit_refuses_under_a_memory_cap(limit):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 * 10**9, 2 * 10**9))

    command = [*FIGREPRO, "build", write(*LIMITS[limit])]
    result = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, timeout=120)
    assert result.returncode == 2
    assert f"over the limit of {limit}" in result.stderr


def test_the_schema_accepts_our_specs_and_refuses_a_misspelt_key():
    validator = jsonschema.Draft202012Validator(json.loads(cli("schema").stdout))
    validator.check_schema(validator.schema)
    for name in NAMES:
        spec = YAML(typ="safe").load(DATA / f"{name}.yaml")
        validator.validate(spec)
        assert not validator.is_valid(spec | {"titel": "A"})


plain_text = st.text(st.characters(codec="utf-8", categories=["L", "N", "P", "S", "Zs"]), min_size=1)
trees = st.recursive(
    plain_text,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(plain_text.filter("<<".__ne__), inner, max_size=3)
    ),
)


@given(trees)
def test_any_tree_reads_back_as_written(tree):
    Path("tree.yaml").write_text(json.dumps({"tree": tree}, ensure_ascii=False), encoding="utf-8")
    assert read_document(Path("tree.yaml"), Problems()).content == {"tree": tree}


FRAGMENTS = [*"{}[]:,#&*!|>'\"-\n\t$\\%@`0 ", "null", "1e999", "-1", "\x00", "é", "true", ": x", "<<: "]


@settings(max_examples=250)
@given(st.sampled_from([name for name in NAMES if "/" not in name]), st.data())
def test_a_damaged_spec_loads_or_gives_our_error(name, choices):
    text = (DATA / f"{name}.yaml").read_text("utf-8").replace("data: ", f"data: {DATA}/")
    for _ in range(choices.draw(st.integers(1, 3))):
        start = choices.draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + choices.draw(st.sampled_from(FRAGMENTS))
            + text[start + choices.draw(st.integers(0, 8)) :]
        )
    Path("damaged.yaml").write_text(text, encoding="utf-8")
    with recorded_warnings():
        try:
            figure = Pipeline.load(Path("damaged.yaml"))
            figure.verdicts()
            places = [figure.options.place()]
        except FigreproError as caught:
            places = [problem.place for problem in caught.problems]
    assert places and all(places)
