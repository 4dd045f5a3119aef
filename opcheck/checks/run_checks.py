"""Runs the checks of one case and files what they find as results."""

import math
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

from opcheck.cases.case import OUTPUT_DTYPES, Case
from opcheck.checks import (
    bounds,
    error,
    grad,
    isolation,
    known_faults,
    output,
    purity,
    reference,
    repeat,
    strides,
)
from opcheck.checks.expectations import Expectations
from opcheck.checks.trial import Trial
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import BackendClient, CallFailed, Description, KernelInfo
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.results import CHECKS, DEFAULT_FORM, FAILURES, OPT_IN, REFERENCE, Check, Result
from opcheck.tensors.dtypes import ANY_FLOAT

_ON_VALID_CALLS: dict[Check, ModuleType] = {
    "output": output,
    "grad": grad,
    "purity": purity,
    "bounds": bounds,
    "repeat": repeat,
    "strides": strides,
    "isolation": isolation,
}


@dataclass(frozen=True)
class CheckOptions:
    """What a case is held to."""

    checks: tuple[Check, ...] = CHECKS
    seed: int = 0
    tight: bool = False


def result(
    case: Case, backend: str, dtype: str, check: Check, verdict: Verdict, **fields: Any
) -> Result:
    ratio = verdict.ratio
    return Result(
        op=case.spec.op,
        case=case.name,
        backend=backend,
        dtype=dtype,
        check=check,
        status=verdict.status,
        ratio=ratio if ratio is not None and math.isfinite(ratio) else None,
        message=verdict.message,
        warning=verdict.warning,
        coverage=verdict.coverage,
        grade=verdict.grade,
        mismatch=verdict.mismatch,
        log=verdict.log,
        file=case.file,
        deep=case.is_deep,
        calls=case.calls,
        **fields,
    )


def broken(case: Case, dtype: str, error: BrokenReference) -> Result:
    return result(case, REFERENCE, dtype, "reference", Verdict("error", str(error), log=error.log))


def check_reference(function: Reference, options: CheckOptions) -> list[Result]:
    """The `reference` check, if the case carries an answer. Raises BrokenReference."""
    case, answer = function.case, function.case.answer
    if answer is None or "reference" not in options.checks:
        return []
    tested = "float64" if ANY_FLOAT.keys() & case.dtypes else case.dtypes[0]
    verdict = reference.check(Oracle(function, tested, options.seed), answer)
    dtype = tested if tested in case.spec.dtypes else case.spec.dtypes[0]
    return [result(case, REFERENCE, dtype, "reference", verdict)]


def first_check(case: Case, checks: Sequence[Check]) -> Check | None:
    """The check that stands for all of them, when none could be made."""
    possible = (
        ["error"] if case.raises else [c for c in _ON_VALID_CALLS if c != "grad" or case.grad]
    )
    return next((check for check in checks if check in possible), None)


def obstacle(case: Case, dtype: str, kernel: KernelInfo | None) -> str:
    """Why a kernel cannot be given a case; nothing if it can."""
    if kernel is None:
        return f"no kernel for {case.spec.op}"
    if not kernel.takes(dtype, case.spec.dtypes):
        return f"no kernel in {dtype}"
    if missing := case.lacked_by(kernel.parameters):
        is_new = all(name in case.spec.added or name == OUTPUT_DTYPES for name in missing)
        return f"the kernel does not take {', '.join(missing)}" + f" {OPT_IN}" * is_new
    if not kernel.options.mixed and case.is_mixed(dtype):
        return f"the tensors differ in dtype, and the kernel does not declare mixed=True {OPT_IN}"
    return ""


def split_kernels(
    case: Case, dtype: str, backend: Description, checks: Sequence[Check]
) -> tuple[list[KernelInfo], list[Result]]:
    """The backend's kernels that can run the case, and a result for each that cannot."""
    able, unsupported = [], []
    options: Sequence[KernelInfo | None] = backend.kernels_of(case.spec.op) or [None]
    for kernel in options if (check := first_check(case, checks)) else ():
        if (reason := obstacle(case, dtype, kernel)) and check:
            form = kernel.form if kernel else DEFAULT_FORM
            verdict = Verdict("unsupported", reason)
            unsupported.append(result(case, backend.name, dtype, check, verdict, form=form))
        elif kernel:
            able.append(kernel)
    return able, unsupported


def run_checks(
    expectations: Expectations, client: BackendClient, kernel: KernelInfo, options: CheckOptions
) -> Iterator[Result]:
    """One kernel on one case in one dtype. Raises BrokenReference."""
    trial = Trial(expectations, client, kernel, options.tight)
    checks = {"error": error} if trial.case.raises else _ON_VALID_CALLS
    for check in CHECKS:
        if check not in checks or check not in options.checks or not checks[check].applies(trial):
            continue
        started = time.perf_counter()
        try:
            verdict = checks[check].check(trial)
        except CallFailed as failed_call:
            if failed_call in trial.reported:  # a call that gives no result is reported only once
                continue
            trial.reported.append(failed_call)
            verdict = Verdict(failed_call.status, failed_call.message, log=failed_call.log)
        if verdict is not None:
            yield (found := _filed(trial, check, verdict, time.perf_counter() - started))
            if (
                verdict.status in ("crash", "timeout")
                or found.known in client.description.corrupting
            ):
                return


def _filed(trial: Trial, check: Check, verdict: Verdict, seconds: float) -> Result:
    backend, dtype = trial.client.description, trial.oracle.dtype
    fields = {"form": trial.kernel.form, "device": trial.device, "seconds": round(seconds, 5)}
    found = result(trial.case, backend.name, dtype, check, verdict, **fields)
    if verdict.status in FAILURES and trial.case.spec.op in backend.faulty_ops:
        excuse = known_faults.excuse(trial, check, verdict)
        if isinstance(excuse, Verdict):
            return _filed(trial, check, excuse, seconds)
        if excuse:
            found = found.model_copy(update={"status": "xfail", "observed": found.status, **excuse})
    return found
