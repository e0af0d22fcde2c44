"""Rules for the project's own code."""

import ast
from collections import defaultdict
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


def source_nodes():
    for file in sorted((ROOT / "src/figrepro").rglob("*.py")):
        name = file.relative_to(ROOT / "src/figrepro").as_posix()
        yield from ((name, node) for node in ast.walk(ast.parse(file.read_bytes())))


def test_no_class_name_is_used_twice():
    files = defaultdict(list)
    for file, node in source_nodes():
        if isinstance(node, ast.ClassDef):
            files[node.name].append(file)
    assert {name: found for name, found in files.items() if len(found) > 1} == {}


def changes_a_file(call):
    name = ast.unparse(call.func)
    modes = [
        each.value
        for each in (*call.args, *(k.value for k in call.keywords))
        if isinstance(each, ast.Constant)
    ]
    if name.rpartition(".")[2] == "open":  # Appending, as to GitHub's job summary, loses nothing.
        return any(mode in ("w", "wb", "x", "xb", "w+", "r+", "r+b") for mode in modes)
    return name.endswith((".write_text", ".write_bytes", ".unlink", ".rmdir")) or name.startswith(
        ("os.remove", "os.rename", "os.replace", "shutil.copy", "shutil.move", "shutil.rmtree")
    )


def test_every_write_and_delete_goes_through_the_gate():
    files = {file for file, node in source_nodes() if isinstance(node, ast.Call) and changes_a_file(node)}
    assert files == {"base/files.py"}
