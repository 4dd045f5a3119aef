"""The unit of work: one case, in its dtypes, on every backend."""

import math
from dataclasses import dataclass

from opcheck.backends.calls import KernelInfo, Stopped
from opcheck.backends.origin import Program
from opcheck.checks.examine import (
    Standard,
    broken,
    examine,
    examine_reference,
    first_check,
    result,
    split_kernels,
)
from opcheck.checks.trial import Expectations
from opcheck.checks.verdict import Verdict
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.results import REFERENCE, Result
from opcheck.runner.lane import Lost
from opcheck.runner.worker import Worker
from opcheck.runner.workers import Target, Workers
from opcheck.suite.case import Case

TIMEOUT = 120.0
_REFERENCE_SECONDS = 20.0  # a reference is slow by design, so a short timeout does not bind it


@dataclass(frozen=True)
class Assignment:
    """One kernel to check in one dtype."""

    program: Program
    backend: str
    kernel: KernelInfo
    uses_gpu: bool


@dataclass(frozen=True)
class Job:
    case: Case
    assignments: dict[str, list[Assignment]]  # by dtype
    standard: Standard
    timeout: float = TIMEOUT  # infinite in a debugger

    @property
    def is_empty(self) -> bool:
        has_answer = self.case.answer is not None and "reference" in self.standard.checks
        return not self.assignments and not has_answer

    @property
    def uses_gpu(self) -> bool:
        return any(each.uses_gpu for some in self.assignments.values() for each in some)


def plan_job(
    case: Case, dtypes: list[str], targets: list[Target], standard: Standard, timeout: float
) -> tuple[Job, list[Result]]:
    """The job, and the `unsupported` results that need no call."""
    assignments: dict[str, list[Assignment]] = {}
    settled = []
    for dtype in dtypes:
        for target in targets:
            backend = target.description
            kernels, unsupported = split_kernels(case, dtype, backend, standard.checks)
            settled += unsupported
            for kernel in kernels:
                assignment = Assignment(
                    target.origin.program, backend.name, kernel, backend.gpus > 0
                )
                assignments.setdefault(dtype, []).append(assignment)
    return Job(case, assignments, standard, timeout), settled


def perform(workers: Workers, job: Job) -> list[Result]:
    """The expected results of each dtype are computed once, for all its kernels."""
    limit = max(job.timeout, _REFERENCE_SECONDS) if math.isfinite(job.timeout) else None
    results: list[Result] = []
    dtype = job.case.dtypes[0]
    try:
        reference = Reference(job.case, limit)
        results += examine_reference(reference, job.standard)
        for dtype, assignments in job.assignments.items():
            expectations = Expectations(Oracle(reference, dtype, job.standard.seed))
            for assignment in assignments:
                results += _examine(workers, job, assignment, expectations)
    except BrokenReference as fault:
        results = [each for each in results if each.backend != REFERENCE]
        results.append(broken(job.case, dtype, fault))
    return results


def _examine(
    workers: Workers, job: Job, assignment: Assignment, expectations: Expectations
) -> list[Result]:
    try:
        worker = workers.get(assignment.program, assignment.backend, job.timeout)
        if reason := worker.description.unavailable:
            raise Stopped("error", f"the backend is unavailable in one worker: {reason}")
    except Stopped as stopped:
        verdict = Verdict(stopped.status, stopped.message, log=stopped.log)
        return [_standing_for_all(job, assignment, expectations.oracle.dtype, verdict)]
    earlier = worker.last_case

    def attempt() -> list[Result]:
        worker.last_case = f"{job.case.id} in {expectations.oracle.dtype}"
        worker.begin()
        return list(examine(expectations, worker, assignment.kernel, job.standard))

    results = attempt()
    if results and results[-1].status == "crash" and isinstance(worker, Worker):
        return _with_rerun(results, attempt(), earlier)
    return results


def _with_rerun(results: list[Result], again: list[Result], earlier: str) -> list[Result]:
    """A crash stands even if a fresh worker survives the case; its later checks then count too."""
    if again and "crash" in (again[-1].status, again[-1].observed):
        return results
    results[-1].message += "\nin a fresh worker this case did not crash: the kernel is erratic"
    if earlier:
        results[-1].message += f", or an earlier call damaged the process (the last was {earlier})"
    made = {each.check for each in results}
    return results + [each for each in again if each.check not in made]


def _standing_for_all(job: Job, assignment: Assignment, dtype: str, verdict: Verdict) -> Result:
    check = first_check(job.case, job.standard.checks) or "output"
    return result(job.case, assignment.backend, dtype, check, verdict, form=assignment.kernel.form)


def results_of(job: Job, outcome: list[Result] | Lost) -> list[Result]:
    """A lane runs the reference and no kernel, so a lost job is filed under the reference."""
    if not isinstance(outcome, Lost):
        return outcome
    message = f"while its expected results were computed, {outcome.message}"
    return [broken(job.case, job.case.dtypes[0], BrokenReference(message, outcome.log))]
