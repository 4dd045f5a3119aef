"""Decides the exit status of a report, and writes into it why."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from opcheck.baseline.comparison import as_expected, losses
from opcheck.baseline.entries import Baseline
from opcheck.baseline.merge import missing_shards
from opcheck.baseline.scope import Scope
from opcheck.results import FAILURES, REFERENCE, Report, Result, RunVerdict, Scan, Status

UNDECIDED: tuple[Status, ...] = ("unsupported", "inconclusive")


def failing_statuses(strict: bool) -> tuple[Status, ...]:
    return (*FAILURES, "xpass", *(UNDECIDED if strict else ()))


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
        verdict.lost = list(losses(report, baseline, scope))
        verdict.notes = list(_notes(baseline, scope)) if report.complete else []
    verdict.notes += _examples(report)
    verdict.exit_status = _exit_status(results, verdict)
    return report.model_copy(update={"results": results, "verdict": verdict})


def problems(report: Report) -> Iterator[str]:
    """Each reason why the run was not what was asked."""
    if missing := missing_shards(report.parts):
        yield f"the report is incomplete: missing shard {', '.join(missing)}"
    if not all(run.complete for run in report.parts or [report]):
        yield "the report is incomplete: the run stopped before its last case"
    absent = [backend for backend in report.backends if backend.named and backend.unavailable]
    for backend in absent:
        yield f"backend {backend.name} is unavailable: {backend.unavailable}"
    _, shards = report.selection.shard or (1, 1)
    if report.complete and shards == 1 and not absent:
        yield from _unchecked(report)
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


def _unchecked(report: Report) -> Iterator[str]:
    results = [result for result in report.results if result.backend != REFERENCE]
    executed = {result.backend for result in results if result.status != "unsupported"}
    idle = [each.name for each in report.backends if each.named and each.name not in executed]
    for name in idle:
        example = next((result for result in results if result.backend == name), None)
        cause = "no selected check applies to it"
        if example:
            cause = f"all that was selected is unsupported ({example.id}: {example.message})"
        yield f"backend {name} executed no check: {cause}"
    if not executed and not idle:
        yield "no backend check ran, so this run shows nothing about any kernel"
    elif executed and all(result.status in UNDECIDED for result in results):
        yield "every backend check that ran was inconclusive, so this run checked nothing"
    elif executed and all(r.status in UNDECIDED or r.observed == "timeout" for r in results):
        yield "only known timeouts came of it, so this run checked nothing; raise --timeout"


def _notes(baseline: Baseline, scope: Scope) -> Iterator[str]:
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
    failing = failing_statuses(verdict.strict)
    return 1 if verdict.lost or any(result.status in failing for result in results) else 0
