"""Finds what a whole run was asked to check, and did not."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from fnmatch import fnmatchcase

from opcheck.results import REFERENCE, Report, Result, Selection, Status

UNDECIDED: tuple[Status, ...] = ("unsupported", "inconclusive")
_FILTERS = ("paths", "ops", "families", "cases", "dtypes", "checks", "keyword")


def unchecked(report: Report) -> list[str]:
    """Only the broadest reasons, since the narrower ones follow from them."""
    selection = report.selection
    if selection.cases and selection.checks == [REFERENCE] and report.results:
        return []  # the rerun line of a wrong reference
    results = [result for result in report.results if result.backend != REFERENCE]
    if any(run.scans for run in report.parts or [report]):  # which count their own examples
        return list(_backends(report, results))
    return (
        list(_backends(report, results))
        or list(_kernels(report, results))
        or list(dict.fromkeys(_filters(report, results)))
    )


def _evidence(results: list[Result]) -> list[Result]:
    """A kernel that refuses every call also refuses the invalid ones, which shows nothing."""
    idle = {
        kernel
        for kernel, some in _by(results, lambda r: (r.backend, r.op)).items()
        if _refuses_all(some)
    }
    return [
        result
        for result in results
        if result.status != "unsupported"
        and not (result.status == "pass" and (result.backend, result.op) in idle)
    ]


def _refuses_all(results: list[Result]) -> bool:
    return {result.status for result in results if result.check != "error"} == {"unsupported"}


def _backends(report: Report, results: list[Result]) -> Iterator[str]:
    evidence = _evidence(results)
    executed = {result.backend for result in evidence}
    idle = [each.name for each in report.backends if each.named and each.name not in executed]
    for name in idle:
        cause = _cause([result for result in results if result.backend == name])
        yield f"backend {name} executed no check: {cause}"
    if not executed and not idle:
        yield "no backend check ran, so this run shows nothing about any kernel"
    elif executed and all(result.status in UNDECIDED for result in evidence):
        yield "every backend check that ran was inconclusive, so this run checked nothing"
    elif executed and not any(map(_decides, evidence)):
        yield "only known timeouts came of it, so this run checked nothing; raise --timeout"


def _kernels(report: Report, results: list[Result]) -> Iterator[str]:
    if any(run.selection.keyword or run.selection.cases for run in report.parts or [report]):
        return  # the cases that it takes may have been left out
    for some in _by(results, lambda r: (r.backend, r.op, r.form)).values():
        if _refuses_all(some) and any(result.status == "pass" for result in some):
            yield f"{some[0].op} on {some[0].backend} was not checked: {_cause(some)}"


def _filters(report: Report, results: list[Result]) -> Iterator[str]:
    by_op, by_dtype = _by(results, lambda r: r.op), _by(results, lambda r: r.dtype)
    ops = {result.op for result in results}
    named: dict[str, list[Result]] = {}
    for run in report.parts or [report]:
        for pattern in _required(run.selection, "ops"):
            named[f"--op {pattern}"] = [
                result for op in sorted(ops) if fnmatchcase(op, pattern) for result in by_op[op]
            ]
        for family in _required(run.selection, "families"):
            named[f"--family {family}"] = [r for r in results if run.families.get(r.op) == family]
        for dtype in _required(run.selection, "dtypes"):
            named[f"--dtype {dtype}"] = by_dtype[dtype]
        for case in _required(run.selection, "cases"):
            named[f"--case {case}"] = [result for result in results if result.id == case]
    for option, some in named.items():
        if not any(map(_decides, _evidence(some))):
            yield f"{option} ran no check: {_cause(some)}"


def _required(selection: Selection, field: str) -> list[str]:
    """A setting is for the usual run. One that the command line narrows need not meet it."""
    is_narrowed = any(getattr(selection, f) for f in _FILTERS if f not in selection.from_settings)
    return [] if is_narrowed and field in selection.from_settings else getattr(selection, field)


def _decides(result: Result) -> bool:
    return result.status not in UNDECIDED and result.observed != "timeout"


def _cause(results: list[Result]) -> str:
    if not results:
        return "no selected case and check applies to it"
    example = min(
        results,
        key=lambda r: (r.status == "pass", r.status == "unsupported", r.is_unclaimed, r.key),
    )
    if example.status != "unsupported":
        what = "no result was a pass or a failure"
    elif any(result.status == "pass" for result in results):
        what = "it refuses every valid call, so its refusal of invalid ones shows nothing"
    else:
        what = "all that was selected is unsupported"
    return f"{what} ({example.id}: {example.message})"


def _by(
    results: Iterable[Result], key: Callable[[Result], Hashable]
) -> dict[Hashable, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return groups
