"""The end that `run` and `report` share: the gate, the report files and the exit status."""

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, TypeVar

import click

from opcheck.baseline.gate import held_to_tight, judge, problems
from opcheck.baseline.reading import read_baseline
from opcheck.baseline.update import require_same_folder, update_baseline
from opcheck.errors import Diagnostic, UsageError
from opcheck.formats.atomic_write import replace, require_writable
from opcheck.report.tally import verdict_of
from opcheck.report.terminal import show
from opcheck.results import Report

F = TypeVar("F", bound=Callable[..., Any])

# By name, so that a run imports only the formats that it writes.
_FORMATS = {
    "--json": "opcheck.report.json_report:json_text",
    "--junit": "opcheck.report.junit:junit_text",
    "--markdown": "opcheck.report.markdown:markdown_text",
    "--html": "opcheck.report.page:html_text",
}
_SOURCE_SUFFIXES = (".yaml", ".yml", ".py", ".toml", ".npy")


def conclusion_options(command: F) -> F:
    file: dict[str, Any] = {"type": click.Path(path_type=Path, readable=False), "metavar": "FILE"}
    options = [
        click.option("--json", "json_file", help="Write the record of the run.", **file),
        click.option("--junit", help="Write JUnit XML for a CI service.", **file),
        click.option("--markdown", help="Write a short summary for a pull request.", **file),
        click.option("--html", help="Write one self-contained page.", **file),
        click.option("--baseline", help="Fail only on what is worse than in this file.", **file),
        click.option("--update-baseline", is_flag=True, help="Record this run in the baseline."),
        click.option("--strict", is_flag=True, help="Fail on unsupported and inconclusive too."),
        click.option("--tight", is_flag=True, help="Require the tight grade."),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def write_report(option: str, path: Path, report: Report) -> None:
    """In the format that the option names. Raises UsageError."""
    replace(path, resolve_name(_FORMATS[option])(report))


@dataclass
class Conclusion:
    json_file: Path | None = None
    junit: Path | None = None
    markdown: Path | None = None
    html: Path | None = None
    baseline: Path | None = None
    update_baseline: bool = False
    strict: bool = False
    tight: bool = False

    def prepare(self, inputs: Iterable[Path] = ()) -> None:
        """Refuses now whatever would waste the run. `inputs` are saved reports that get read."""
        diagnostics: list[Diagnostic | str] = list(self._clashes(inputs))
        if self.update_baseline and not self.baseline:
            diagnostics.append("--update-baseline needs --baseline FILE")
        written = list(self._outputs.values())
        if self.baseline:
            written += [self.baseline] * self.update_baseline
            try:
                baseline = read_baseline(self.baseline, may_be_new=self.update_baseline)
                if self.update_baseline:
                    require_same_folder(self.baseline, baseline)
            except UsageError as usage_error:
                diagnostics += usage_error.diagnostics
        for path in written if not diagnostics else []:
            require_writable(path)
        if diagnostics:
            raise UsageError(*diagnostics)

    def conclude(self, report: Report) -> int:
        report = self._judge(held_to_tight(report) if self.tight else report)
        # The record comes last, so that it holds any trouble with the others.
        for option, path in reversed(self._outputs.items()):
            try:
                write_report(option, path, report)
            except UsageError as usage_error:
                _add_problem(report, usage_error)
        show(report)
        return verdict_of(report).exit_status

    @property
    def _outputs(self) -> dict[str, Path]:
        paths = (self.json_file, self.junit, self.markdown, self.html)
        return {option: path for option, path in zip(_FORMATS, paths, strict=True) if path}

    def _clashes(self, inputs: Iterable[Path]) -> Iterator[str]:
        read = {os.path.realpath(path) for path in inputs}
        taken = {os.path.realpath(self.baseline): "--baseline"} if self.baseline else {}
        for option, path in self._outputs.items():
            place = os.path.realpath(path)
            if place in taken and place != os.devnull:
                yield f"{taken[place]} and {option} both name {path}; give each its own file"
            elif path.suffix in _SOURCE_SUFFIXES or (place in read and option != "--json"):
                yield f"{option} takes the file to write, and {path} looks like one to read"
            elif str(path).startswith("-"):
                yield f"{option} takes the file to write, but got {path}; /dev/stdout is a file too"
            taken[place] = option

    def _judge(self, report: Report) -> Report:
        if self.baseline is None:
            return judge(report, strict=self.strict)
        try:
            if self.update_baseline and not any(problems(report)):
                return _recorded(report, self.baseline)
            baseline = read_baseline(self.baseline, may_be_new=self.update_baseline)
        except UsageError as usage_error:
            # The file changed during the run, whose results are still due.
            report = judge(report, strict=self.strict)
            _add_problem(report, usage_error)
            return report
        report = judge(report, baseline, str(self.baseline), self.strict)
        if self.update_baseline:
            verdict_of(report).notes.append(f"{self.baseline} was not updated")
        return report


def _recorded(report: Report, path: Path) -> Report:
    baseline, changes = update_baseline(path, report)
    report = judge(report, baseline, str(path))
    verdict = verdict_of(report)
    # An update drops every lost pass but those of a backend that could not run here.
    for name in sorted({loss.backend for loss in verdict.lost}):
        verdict.notes.append(f"{name} did not run, so its entries in the baseline are kept")
    verdict.notes.append(changes)
    verdict.lost, verdict.exit_status = [], 0
    return report


def _add_problem(report: Report, usage_error: UsageError) -> None:
    verdict = verdict_of(report)
    verdict.problems += map(str, usage_error.diagnostics)
    verdict.exit_status = 2
