"""Rules for the project's own code."""

import ast
from fnmatch import fnmatch

from support import ROOT


def test_pytest_collects_every_file_of_tests(pytestconfig):
    """pytest passes over a folder named `build`, or a file named `x_tests.py`, without a word."""
    for file in (ROOT / "tests").rglob("*.py"):
        definitions = (getattr(node, "name", "") for node in ast.parse(file.read_bytes()).body)
        if any(name.startswith(("test", "Test")) for name in definitions):
            assert any(fnmatch(file.name, pattern) for pattern in pytestconfig.getini("python_files")), file
            for folder in file.relative_to(ROOT).parts[:-1]:
                assert not any(
                    fnmatch(folder, pattern) for pattern in pytestconfig.getini("norecursedirs")
                ), file
