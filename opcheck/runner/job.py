"""The unit of work: one case, in its dtypes, on every backend."""

import math
from dataclasses import dataclass, replace

from opcheck.cases.case import Case
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import (
    CheckOptions,
    broken,
    check_reference,
    first_check,
    result,
    run_checks,
    split_kernels,
)
from opcheck.checks.verdict import Verdict
from opcheck.interface.calls import CallFailed, KernelInfo
from opcheck.interface.sources import BackendSource, ExternalSource
from opcheck.oracle.affordable import too_costly
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.oracle.trust import require_trust
from opcheck.results import REFERENCE, Result
from opcheck.runner.bundled_gradient import bundled_proposers
from opcheck.runner.process.job_process import JobLost
from opcheck.runner.process.worker_proxy import WorkerProxy
from opcheck.runner.process.workers import Target, Workers

TIMEOUT = 120.0
_REFERENCE_SECONDS = 20.0  # a reference is slow by design, so a short timeout does not bind it


@dataclass(frozen=True)
class Assignment:
    """One kernel to check in one dtype."""

    source: BackendSource
    backend: str
    kernel: KernelInfo
    uses_gpu: bool


@dataclass(frozen=True)
class Job:
    case: Case
    assignments: dict[str, list[Assignment]]  # by dtype
    options: CheckOptions
    timeout: float = TIMEOUT  # infinite in a debugger

    @property
    def is_empty(self) -> bool:
        has_answer = self.case.answer is not None and "reference" in self.options.checks
        return not self.assignments and not has_answer

    @property
    def uses_gpu(self) -> bool:
        return any(each.uses_gpu for some in self.assignments.values() for each in some)


def plan_job(
    case: Case, dtypes: list[str], targets: list[Target], options: CheckOptions, timeout: float
) -> tuple[Job, list[Result]]:
    """The job, and the `unsupported` results that need no call."""
    assignments: dict[str, list[Assignment]] = {}
    settled = []
    checks = tuple(check for check in options.checks if check not in case.skipped_checks)
    options = replace(options, checks=checks)
    for dtype in dtypes:
        for target in targets:
            backend = target.description
            kernels, unsupported = split_kernels(case, dtype, backend, options.checks)
            settled += unsupported
            for kernel in kernels:
                if dtype not in case.dtypes_among(set(dtypes).intersection(kernel.dtypes)):
                    continue
                assignment = Assignment(target.ref.source, backend.name, kernel, backend.gpus > 0)
                assignments.setdefault(dtype, []).append(assignment)
    return Job(case, assignments, options, timeout), settled


def perform(workers: Workers, job: Job) -> list[Result]:
    """The expected results of each dtype are computed once, for all its kernels."""
    limit = max(job.timeout, _REFERENCE_SECONDS) if math.isfinite(job.timeout) else None
    results: list[Result] = []
    dtype = job.case.dtypes[0]
    try:
        if reason := too_costly(job.case, limit):
            verdict = Verdict("inconclusive", reason)
            planned = ((each, dtype) for dtype, some in job.assignments.items() for each in some)
            return [_standing_for_all(job, each, dtype, verdict) for each, dtype in planned]
        reference = Reference(job.case, limit)
        results += check_reference(reference, job.options)
        for dtype, assignments in job.assignments.items():
            oracle = Oracle(reference, dtype, job.options.seed)
            expectations = Expectations(oracle, bundled_proposers(workers, oracle, job.timeout))
            for assignment in assignments:
                found = _run_checks(workers, job, assignment, expectations)
                is_in_doubt = any(each.status in ("fail", "inconclusive") for each in found)
                is_suspect = is_in_doubt and not reference.is_bundled and not job.case.raises
                if is_suspect and not oracle.split:
                    require_trust(reference, oracle.wide)
                results += found
    except BrokenReference as error:
        results = [each for each in results if each.backend != REFERENCE]
        results.append(broken(job.case, dtype, error))
    return results


def _run_checks(
    workers: Workers, job: Job, assignment: Assignment, expectations: Expectations
) -> list[Result]:
    if isinstance(assignment.source, ExternalSource):
        runner = workers.externals.get(assignment.source)
        return runner.check(expectations, assignment.kernel, job.options, job.timeout)
    try:
        worker = workers.get(assignment.source, assignment.backend, job.timeout)
        if reason := worker.description.unavailable:
            raise CallFailed("error", f"the backend is unavailable in one worker: {reason}")
    except CallFailed as failed_call:
        verdict = Verdict(failed_call.status, failed_call.message, log=failed_call.log)
        return [_standing_for_all(job, assignment, expectations.oracle.dtype, verdict)]
    earlier = worker.last_case

    def attempt() -> list[Result]:
        worker.last_case = f"{job.case.id} in {expectations.oracle.dtype}"
        worker.begin()
        return list(run_checks(expectations, worker, assignment.kernel, job.options))

    results = attempt()
    if results and results[-1].status == "crash" and isinstance(worker, WorkerProxy):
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
    check = first_check(job.case, job.options.checks) or "output"
    return result(job.case, assignment.backend, dtype, check, verdict, form=assignment.kernel.form)


def results_of(job: Job, outcome: list[Result] | JobLost) -> list[Result]:
    """A job process runs the reference and no kernel, so a lost job is blamed on the former."""
    if not isinstance(outcome, JobLost):
        return outcome
    message = f"while its expected results were computed, {outcome.message}"
    return [broken(job.case, job.case.dtypes[0], BrokenReference(message, outcome.log))]
