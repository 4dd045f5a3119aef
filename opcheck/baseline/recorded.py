"""Says whether each backend can run the model whose calls were recorded."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from opcheck.results import FAILURES, REFERENCE, Report, Result

_MOST_OPS = 6
# From the best to the worst.
_OUTCOMES = ("pass", "are inconclusive", "meet a known fault", "are unsupported", "fail")


def recorded_notes(report: Report, strict: bool) -> Iterator[str]:
    by_backend: dict[str, dict[str, list[Result]]] = defaultdict(lambda: defaultdict(list))
    for result in report.results:
        if result.calls and result.backend != REFERENCE:
            by_backend[result.backend][result.id].append(result)
    for backend, cases in by_backend.items():
        calls: dict[str, Counter[str]] = defaultdict(Counter)
        for results in cases.values():
            calls[_OUTCOMES[_outcome(results)]][results[0].op] += results[0].calls
        total = sum(each.total() for each in calls.values())
        if calls.keys() == {"pass"}:
            yield f"{backend} passes all {total} recorded calls in this run"
            continue
        parts = [_part(outcome, calls[outcome]) for outcome in _OUTCOMES if outcome in calls]
        cannot = "cannot run the recorded model" if calls.keys() & _OUTCOMES[3:] else "is in doubt"
        hint = "; --strict makes that fail the run" * ("are unsupported" in calls and not strict)
        yield f"{backend} {cannot}: of {total} calls, {', '.join(parts)}{hint}"
    if missing := _without_cases(report):
        yield f"not checked: {_part('call(s) of the model that got no case', missing)}"


def _without_cases(report: Report) -> Counter[str]:
    """What each recording's coverage.json lists as missing, where that file is at hand."""
    missing: Counter[str] = Counter()
    for folder in {Path(result.file).parent for result in report.results if result.calls}:
        with suppress(OSError, ValueError, LookupError, TypeError):
            missing += Counter(json.loads((folder / "coverage.json").read_bytes())["missing"])
    return missing


def _outcome(results: list[Result]) -> int:
    """That of the op's best form, since one way to make the call is enough."""
    forms = {result.form for result in results}
    return min(max(_rank(each) for each in results if each.form == form) for form in forms)


def _rank(result: Result) -> int:
    """A model needs outputs and gradients. It does without any other check that did not fail."""
    if result.status in FAILURES:
        return 4
    is_needed = result.check in ("output", "grad") or result.is_unclaimed
    return {"unsupported": 3, "xfail": 2, "inconclusive": 1}.get(result.status, 0) * is_needed


def _part(outcome: str, ops: Counter[str]) -> str:
    names = [op for op, _ in ops.most_common(_MOST_OPS)]
    more = f" and {len(ops) - len(names)} more ops" if len(ops) > len(names) else ""
    return f"{ops.total()} {outcome}" + f" ({', '.join(names)}{more})" * (outcome != "pass")
