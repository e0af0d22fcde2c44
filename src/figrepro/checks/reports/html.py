"""One self-contained HTML page of what a check found."""

import base64
from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from figrepro.checks.baselines.changes import summarised
from figrepro.checks.reports.result import Result


def html_report(results: Sequence[Result]) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["data_url"] = lambda png: "data:image/png;base64," + base64.b64encode(png).decode()
    environment.filters["summarised"] = summarised
    template = environment.from_string(
        files("figrepro.checks.reports").joinpath("report.html").read_text("utf-8")
    )
    ordered = sorted(results, key=lambda result: result.passed)
    return template.render(results=ordered, failed=sum(not result.passed for result in results))
