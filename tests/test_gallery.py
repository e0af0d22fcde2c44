"""The gallery shows every kind, as its baselines have it, and fit for any venue."""

import json

import pytest
from support import DATA, ROOT

import figrepro
from figrepro.base.errors import recorded_warnings
from figrepro.compose.registry import kind_names
from figrepro.runner.pipeline import Pipeline
from figrepro.scene.venues import VENUES
from figrepro.testing import spec_tests

GALLERY = ROOT / "gallery"
SPECS = sorted(GALLERY.glob("*.yaml"))
DISTINCT_VENUES = {venue._replace(name=""): name for name, venue in VENUES.items()}.values()

test_figure = spec_tests(GALLERY, baseline=GALLERY / "baselines")


def test_the_baselines_are_of_this_version_so_that_pixels_are_compared():
    stamps = [json.loads(file.read_bytes())["stamp"] for file in GALLERY.glob("baselines/*.json")]
    assert {stamp["figrepro"] for stamp in stamps} == {figrepro.__version__}, "run `make baselines`"


def test_the_page_quotes_every_spec_and_the_specs_show_every_kind():
    page = (ROOT / "docs/gallery.md").read_text("utf-8")
    for spec in SPECS:
        assert f"```yaml\n# gallery/{spec.name}\n{spec.read_text('utf-8')}```" in page
    texts = "".join(spec.read_text("utf-8") for spec in (*SPECS, *DATA.glob("*.yaml")))
    assert [kind for kind in kind_names() if f"kind: {kind}\n" not in texts] == []


@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.stem)
def test_no_venue_finds_fault(spec):
    for venue in DISTINCT_VENUES:
        with recorded_warnings():
            failures = [str(found) for found in Pipeline.load(spec, venue).findings() if found.fails]
        assert failures == [], venue
