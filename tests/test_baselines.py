"""Our eight figures, through the line that users write. pytest-mpl compares the pixels, at tolerance 0."""

import json

from support import DATA, NAMES, ROOT

from figrepro.runner.pipeline import Pipeline
from figrepro.testing import spec_tests

test_figure = spec_tests(DATA, baseline=ROOT / "baseline_images")


def test_pytest_mpl_is_comparing(pytestconfig):
    assert pytestconfig.getoption("--mpl")


def test_only_another_platform_can_skip_the_pixels():
    """A stale stamp would turn the comparison off everywhere."""
    assert len(NAMES) == 8
    for name in NAMES:
        stored = json.loads((ROOT / "baseline_images" / f"{name}.json").read_bytes())["stamp"]
        current = Pipeline.load(DATA / f"{name}.yaml").picture.stamp()
        assert stored | {"platform": ""} == current | {"platform": ""}, "run `make baselines`"
