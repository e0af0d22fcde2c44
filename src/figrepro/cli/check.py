"""`figrepro check` and `figrepro accept`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from figrepro.base.errors import Place, Problem
from figrepro.base.files import delete_baseline, write_file
from figrepro.base.project import DEFAULT_BASELINES
from figrepro.cli import console
from figrepro.runner.workers import in_workers

if TYPE_CHECKING:
    from figrepro.checks.reports.result import Result

_baseline_option = click.option(
    "--baseline",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    default=DEFAULT_BASELINES,
    show_default=True,
    help="The folder of baselines.",
)


@click.command()
@console.paths_argument
@_baseline_option
@console.venue_option
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE.html",
    help="Also write a page with the pictures.",
)
@click.option("--require-pixels", is_flag=True, help="Fail if pixels cannot be compared.")
@console.jobs_option
def check(
    paths: tuple[Path, ...],
    folder: Path,
    venue: str | None,
    report: Path | None,
    require_pixels: bool,
    jobs: int | None,
) -> None:
    """Check the specs in each PATH against their baselines, their claims and the lint rules."""
    from figrepro.checks.reports.result import Result
    from figrepro.runner.verify import Inspection, orphaned

    specs, errors = console.specs_and_errors(paths)
    console.report(errors)
    tasks = [Inspection(spec, folder, venue, require_pixels, bool(report)) for spec in specs]
    results = []
    with console.Progress("Checking") as progress:
        progress.start(len(tasks))
        for task, result in in_workers("figrepro.runner.verify:check_one", tasks, jobs):
            results.append(
                Result(task.spec.name, task.spec.path, [result]) if isinstance(result, Problem) else result
            )
            progress.clear()
            _print(results[-1])
            progress.advance()
    for result in [] if errors else orphaned(paths, specs, folder):
        results.append(result)
        _print(result)
    if errors:
        results.append(Result("finding specs", Path(), list(errors)))

    failed = sum(not result.passed for result in results)
    verdicts = [verdict for result in results for verdict in result.verdicts]
    if verdicts:
        refuted = sum(verdict.refuted and verdict.is_expected for verdict in verdicts)
        held = sum(verdict.is_expected for verdict in verdicts) - refuted
        click.echo(f"Claims: {held} of {len(verdicts)} hold; {refuted} refuted, as marked.")
    click.echo(f"{len(results) - failed} passed, {failed} failed")
    _publish(results, report)
    if failed:
        raise SystemExit(
            console.BAD_INPUT if any(result.errors for result in results) else console.FOUND_SOMETHING
        )


def _print(result: "Result") -> None:
    console.report(result.errors, result.warnings)
    word, color = ("ok", "green") if result.passed else ("FAILED", "red")
    click.echo(f"{click.style(word, fg=color, bold=True)} {result.name}")
    for line in result.lines():
        click.echo(f"  {line}")


def _publish(results: list["Result"], report: Path | None) -> None:
    if report:
        from figrepro.checks.reports.html import html_report

        write_file(report, html_report(results).encode(errors="replace"))
        click.echo(f"Wrote {report}", err=True)
    if os.environ.get("GITHUB_ACTIONS") == "true":
        from figrepro.checks.reports import github

        for annotation in github.annotations(results):
            click.echo(annotation)
        if path := os.environ.get("GITHUB_STEP_SUMMARY"):
            try:
                with open(path, "a", encoding="utf-8", errors="replace") as summary:
                    summary.write(github.summary(results))
            except OSError as cause:
                console.report(
                    warnings=[Problem(f"the job summary cannot be written: {cause.strerror}", Place(path))]
                )


@click.command()
@console.paths_argument
@_baseline_option
@click.option("--prune", is_flag=True, help="Delete the baselines whose spec is gone.")
@console.jobs_option
def accept(paths: tuple[Path, ...], folder: Path, prune: bool, jobs: int | None) -> None:
    """Record the specs in each PATH as their baselines. Look at the figures first."""
    from figrepro.runner.guard import Trouble
    from figrepro.runner.verify import Acceptance, Inspection, orphaned

    specs, errors = console.specs_and_errors(paths)
    console.report(errors)
    has_errors = bool(errors)
    with console.Progress("Accepting") as progress:
        progress.start(len(specs))
        tasks = [Inspection(spec, folder) for spec in specs]
        for task, outcome in in_workers("figrepro.runner.verify:accept_one", tasks, jobs):
            trouble, is_written, changes = (
                Acceptance(Trouble([outcome], [])) if isinstance(outcome, Problem) else outcome
            )
            progress.clear()
            console.report(*trouble)
            has_errors |= bool(trouble.errors)
            if not trouble.errors:
                click.echo(f"{'accepted' if is_written else 'unchanged'} {task.spec.name}")
            for change in changes:
                click.echo(f"  {change.aspect:<13}{change}")
            progress.advance()
    for orphan in [] if errors else orphaned(paths, specs, folder):
        # Only our own baselines are deleted: a picture without a Scene may be another test's.
        if prune and orphan.spec.suffix == ".json":
            delete_baseline(orphan.spec)
            click.echo(f"deleted {orphan.name}")
        else:
            console.report(warnings=orphan.baseline_faults)
    if has_errors:
        raise SystemExit(console.BAD_INPUT)
