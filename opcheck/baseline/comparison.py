"""Holds a run against a baseline: which failures are known, and which passes are lost."""

from collections.abc import Iterator
from typing import Any

from opcheck.baseline.entries import Baseline, Key, key_of
from opcheck.baseline.scope import Scope
from opcheck.baseline.severity import growth, severity_of
from opcheck.results import FAILURES, REFERENCE, LostPass, Report, Result

_MILD_TO_GRAVE = ("fail", "error", "timeout", "crash")
_QUIET = ("unsupported", "inconclusive", "xfail")  # a failure speaks for itself; these do not


def as_observed(result: Result) -> Result:
    """Takes back what a baseline did to a result. A backend's own known faults stay."""
    if result.baselined is None:
        return result
    unmarked = {"known": "", "link": "", "observed": None, "baselined": None, "worse": ""}
    return result.model_copy(update={"status": result.observed or result.status, **unmarked})


def as_expected(result: Result, baseline: Baseline, scope: Scope) -> Result:
    """A known failure becomes `xfail` or `xpass`, unless it is of a worse kind or far larger."""
    known = baseline.failures.get(scope.entry_for(key_of(result)))
    if known is None or result.status not in ("pass", *FAILURES):
        return result
    marks: dict[str, Any] = {"baselined": known.status, "known": known.reason, "link": known.link}
    if result.status == "pass":
        marks |= {"status": "xpass", "observed": "pass"}
    elif worse := _growth(result, baseline, scope):
        marks["worse"] = worse
    elif _MILD_TO_GRAVE.index(result.status) <= _MILD_TO_GRAVE.index(known.status):
        marks |= {"status": "xfail", "observed": result.status}
    return result.model_copy(update=marks)


def _growth(result: Result, baseline: Baseline, scope: Scope) -> str:
    key = key_of(result)
    if result.status != "fail" or not (measured := baseline.measured.get(key)):
        return ""
    return growth(measured, severity_of(result, scope.run_of(result).seed), result.check)


def lost_passes(report: Report, baseline: Baseline, scope: Scope) -> Iterator[LostPass]:
    for key, was_tight in baseline.passes.items():
        result = scope.in_place_of(key)
        if result and result.status == "pass":
            if was_tight and result.grade == "standard":
                yield _lost(
                    key, "standard", "met the tight grade in the baseline, now only standard"
                )
        elif not scope.covers(key):
            continue
        elif result is None:
            if report.complete:
                cause = _why_missing(key, report, baseline, scope)
                yield _lost(key, "missing", f"passed in the baseline, now missing: {cause}")
        elif (result := as_expected(result, baseline, scope)).status in _QUIET:
            cause = result.known or result.message
            now = f"passed in the baseline, now {result.status}"
            yield _lost(key, result.status, f"{now}: {cause}" if cause else now)


def _lost(key: Key, now: str, message: str) -> LostPass:
    return LostPass.model_validate({**key._asdict(), "now": now, "message": message})


def _why_missing(key: Key, report: Report, baseline: Baseline, scope: Scope) -> str:
    backend = next((each for each in report.backends if each.name == key.backend), None)
    if backend is None and key.backend != REFERENCE:
        return f"{baseline.sources.get(key.backend, 'the run')} no longer has this backend"
    if backend and backend.unavailable:
        hint = "" if backend.named else "; to leave it out, name the other backends with -b"
        return f"{backend.name} did not run ({backend.unavailable}){hint}"
    reference = scope.references.get(key.id)
    if reference and reference.status == "error":
        return "the reference of the case is broken"
    if key.id not in scope.files:
        if key.id not in baseline.files and any(scope.files.values()):
            return "the project's own cases take the place of the bundled suite; add --bundled"
        return f"the case no longer runs from {baseline.files.get(key.id, 'the bundled suite')}"
    return "the case runs, but without this form, dtype or check"
