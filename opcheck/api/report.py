"""What `check` and `compare` give back, or raise."""

import html
import os
import warnings
from pathlib import Path
from pkgutil import resolve_name

from opcheck import results
from opcheck.baseline.gate import judge
from opcheck.errors import UsageError
from opcheck.formats.atomic_write import replace
from opcheck.results import REFERENCE, Result, Status

# By name, since a passing run is never shown and need not import any of them.
_TEXT = "opcheck.report.terminal:terminal_text"
_FORMATS = {
    ".json": "opcheck.report.json_report:json_text",
    ".xml": "opcheck.report.junit:junit_text",
    ".md": "opcheck.report.markdown:markdown_text",
    ".html": "opcheck.report.page:html_text",
    ".txt": _TEXT,
}


class Report:
    """The results of one call of `check` or `compare`."""

    def __init__(self, record: results.Report) -> None:
        self._record = record

    @property
    def ok(self) -> bool:
        """Whether the command would exit with 0."""
        return self._record.verdict is not None and self._record.verdict.exit_status == 0

    def __bool__(self) -> bool:
        """So that `assert opcheck.compare(..., raise_exception=False)` can fail."""
        return self.ok

    @property
    def results(self) -> list[Result]:
        """Each has the fields of a result in the JSON report, as attributes."""
        return self._record.results

    @property
    def summary(self) -> dict[Status, int]:
        """How many results have each status."""
        return self._record.summary

    @property
    def notes(self) -> list[str]:
        """What was left out, such as the sizes that the reference refused."""
        return self._record.verdict.notes if self._record.verdict else []

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes .json, .xml (JUnit), .md, .html or .txt, by the suffix. Raises UsageError."""
        if (suffix := Path(path).suffix.lower()) not in _FORMATS:
            raise UsageError(f"{path}: the suffix says the format; use {', '.join(_FORMATS)}")
        replace(Path(path), resolve_name(_FORMATS[suffix])(self._record))

    def __str__(self) -> str:
        return resolve_name(_TEXT)(self._record).rstrip()

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return f"<pre>{html.escape(str(self))}</pre>"


class ConformanceError(AssertionError):
    """A check failed. The text holds the failures, and `report` holds every result."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.report = report

    def __str__(self) -> str:
        return failure_text(self.report._record)


def failure_text(record: results.Report) -> str:
    """The report, after one line that can stand alone, as in pytest's summary."""
    verdict = record.verdict
    failed = [result for result in record.results if verdict and verdict.fails(result)]
    headline = "a pass in the baseline was lost"
    if failed:
        first, more = failed[0], f", and {len(failed) - 1} more" * (len(failed) > 1)
        headline = f"{first.check}: {first.status} on {first.id} in {first.dtype}{more}"
    return f"{headline}\n\n{Report(record)}"


def conclude(record: results.Report, notes: list[str], raise_exception: bool) -> Report:
    """Raises UsageError where the command would exit with 2."""
    __tracebackhide__ = True
    record.results.sort(key=lambda result: result.key)
    record = judge(record)
    assert record.verdict is not None
    record.verdict.notes += notes
    if record.verdict.problems:
        broken = (r for r in record.results if r.backend == REFERENCE and r.status == "error")
        cause = next((f"{result.id}: {result.message}" for result in broken), None)
        raise UsageError(*filter(None, [cause]), *record.verdict.problems)
    report = Report(record)
    if not report.ok and raise_exception:
        raise ConformanceError(report)
    return report


def warn_of_undecided(results: list[Result]) -> None:
    """A test that passes shows no report, so say it if its values were never judged."""
    for result in results:
        if result.check in ("output", "grad") and result.status == "inconclusive":
            text = (
                f"{result.id} in {result.dtype}: {result.check} is inconclusive: {result.message}"
            )
            warnings.warn(text, stacklevel=3)
