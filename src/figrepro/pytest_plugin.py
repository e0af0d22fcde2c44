"""The pytest options `--figrepro` and `--figrepro-accept`. Without them, nothing more is imported."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("figrepro", "value-level baselines for mpl_image_compare tests")
    group.addoption("--figrepro", action="store_true", help="Compare each figure's values with its baseline.")
    group.addoption(
        "--figrepro-accept", action="store_true", help="Record each figure's values as its baseline."
    )


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("figrepro") or config.getoption("figrepro_accept"):
        from figrepro.runner.suites import ValueComparison

        config.pluginmanager.register(ValueComparison(config), "figrepro-values")
