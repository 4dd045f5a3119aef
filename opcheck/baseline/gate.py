"""Decides the exit status of a report, and writes into it why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from opcheck.baseline.comparison import as_expected, lost_passes
from opcheck.baseline.entries import Baseline
from opcheck.baseline.merge import missing_shards
from opcheck.baseline.recorded import recorded_notes
from opcheck.baseline.scope import Scope
from opcheck.baseline.unchecked import UNDECIDED, unchecked
from opcheck.errors import closest
from opcheck.results import REFERENCE, Report, Result, RunVerdict, Scan


def judge(
    report: Report, baseline: Baseline | None = None, baseline_file: str = "", strict: bool = False
) -> Report:
    """The report with its verdict. Its results must be as they were observed."""
    verdict = RunVerdict(exit_status=0, strict=strict, baseline=baseline_file)
    verdict.problems = list(problems(report))
    results = report.results
    if baseline is not None:
        scope = Scope(report, baseline)
        results = [as_expected(result, baseline, scope) for result in results]
        verdict.lost = list(lost_passes(report, baseline, scope))
        verdict.notes = list(_notes(baseline, scope)) if report.complete else []
    verdict.notes += [*_examples(report), *recorded_notes(report, strict)]
    verdict.forward_only = _forward_only(report) if strict else []
    for name in verdict.forward_only:
        verdict.notes.append(f"{name} has no gradients, so --strict asks for none")
    verdict.exit_status = _exit_status(results, verdict)
    return report.model_copy(update={"results": results, "verdict": verdict})


def problems(report: Report) -> Iterator[str]:
    """Each reason why the run was not what was asked."""
    if missing := missing_shards(report.parts):
        yield f"the report is incomplete: missing shard {', '.join(missing)}"
    for cause in dict.fromkeys(
        run.unanswered or "the run stopped before its last case"
        for run in report.parts or [report]
        if not run.complete
    ):
        yield f"the report is incomplete: {cause}"
    absent = [backend for backend in report.backends if backend.named and backend.unavailable]
    for backend in absent:
        yield f"backend {backend.name} is unavailable: {backend.unavailable}"
    _, shards = report.selection.shard or (1, 1)
    if report.complete and shards == 1 and not absent:
        yield from unchecked(report)
    yield from (scan.shortfall for scan in _scans(report) if scan.shortfall)


def held_to_tight(report: Report) -> Report:
    """The report that a run with `--tight` would have made."""
    failure = {
        "status": "fail",
        "message": "within the standard allowance, but --tight asks for the tight one",
        "ratio": None,
    }
    results = [
        result.model_copy(update=failure)
        if result.status == "pass" and result.grade == "standard"
        else result
        for result in report.results
    ]
    return report.model_copy(
        update={
            "results": results,
            "selection": report.selection.model_copy(update={"tight": True}),
            "parts": [held_to_tight(part) for part in report.parts],
        }
    )


def _forward_only(report: Report) -> list[str]:
    """The backends that have no gradients at all, unless `--check grad` asks for them."""
    if any("grad" in run.selection.checks for run in report.parts or [report]):
        return []
    asked = {result.backend for result in report.results if result.check == "grad"}
    return [each.name for each in report.backends if not each.gradients and each.name in asked]


def _notes(baseline: Baseline, scope: Scope) -> Iterator[str]:
    names = {REFERENCE, *baseline.sources, *(key.backend for key in scope.results)}
    for name in sorted({key.backend for key in (*baseline.failures, *baseline.passes)} - names):
        if close := closest(name, names):
            yield f"the baseline has entries for a backend {name!r}; did you mean {close!r}?"
    if outside := sum(not scope.covers(key) for key in baseline.passes):
        yield f"passes in the baseline but outside this run: {outside} of {len(baseline.passes)}"
    covered = (scope.in_place_of(key) for key in baseline.failures if scope.covers(key))
    if stale := sum(result is None or result.status in UNDECIDED for result in covered):
        yield f"known failures in the baseline that are no longer checked: {stale}"


def _scans(report: Report) -> list[Scan]:
    return [scan for run in report.parts or [report] for scan in run.scans]


def _examples(report: Report) -> Iterator[str]:
    alike = defaultdict(list)
    for scan in _scans(report):
        alike[scan.backend, scan.ran, scan.failed].append(scan.op)
    for (backend, ran, failed), ops in alike.items():
        whose = ", ".join(ops) if len(ops) <= 3 else f"{len(ops)} ops"
        count = f"{ran} example{'s' * (ran != 1)}{' each' * (len(ops) > 1)}"
        yield f"{whose} on {backend}: {count} ran" + f", {failed} failed" * bool(failed)


def _exit_status(results: list[Result], verdict: RunVerdict) -> Literal[0, 1, 2]:
    if verdict.problems:
        return 2
    return 1 if verdict.lost or any(map(verdict.fails, results)) else 0
