"""A whole run: from what is asked to the report."""

import math
import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from functools import cache

from opcheck import __version__
from opcheck.cases.case import Case
from opcheck.cases.limits import MAX_ELEMENTS
from opcheck.checks.run_checks import CheckOptions
from opcheck.interface.sources import BackendRef
from opcheck.results import CHECKS, Report, Selection, now
from opcheck.runner.generation import generate_in, is_worthwhile
from opcheck.runner.interrupts import allow_interrupts, protect_ending
from opcheck.runner.job import TIMEOUT, Job, perform, plan_job, results_of
from opcheck.runner.pool import Pool, PoolFailed
from opcheck.runner.selection import dtypes_of, fingerprint, select
from opcheck.runner.targets import start_targets
from opcheck.spec.registry import Specs

Progress = Callable[[int], AbstractContextManager[Callable[..., None]]]


@dataclass(frozen=True)
class Request:
    selection: Selection = field(default_factory=Selection)
    backends: Sequence[str | BackendRef] = ()
    seed: int = 0
    timeout: float = TIMEOUT
    max_elements: int = MAX_ELEMENTS


def no_progress(total: int) -> AbstractContextManager[Callable[..., None]]:
    return nullcontext(lambda *_: None)


def plan(request: Request, pool: Pool, report: Report) -> list[Job]:
    """Also fills in what the report knows before any call."""
    selection = request.selection
    finish_targets = cache(start_targets(pool, request.backends, request.timeout, selection))

    def has_kernel(specs: Specs, op: str) -> bool:
        return any(target.description.kernels_of(op) for target in finish_targets(specs).available)

    def generate_ahead(specs: Specs, written: dict[str, list[Case]]) -> dict[str, list[Case]]:
        if not is_worthwhile(pool, len(written)):
            return {}
        finish_targets(specs)  # until then, a job process is busy loading the backends
        return generate_in(pool, specs, written)

    selected = select(selection, request.max_elements, has_kernel, generate_ahead)
    report.left_out = selected.left_out
    report.sampled = [case.id for case in selected.whole if case.max_dtypes or "quick" in case.tags]
    report.bundled_ops = selected.suite.bundled_ops
    report.families = selected.families
    targets = finish_targets(selected.suite.specs)
    report.backends = targets.infos
    names = [backend.name for backend in report.backends]
    report.fingerprint = fingerprint(selected, selection, request.seed, names)
    if targets.named and not targets.available:
        return []
    checks = tuple(check for check in CHECKS if check in (selection.checks or CHECKS))
    options = CheckOptions(checks, request.seed, selection.tight)
    jobs = []
    for case in selected.cases:
        dtypes = dtypes_of(case, selection)
        job, settled = plan_job(case, dtypes, targets.available, options, request.timeout)
        report.results += [r for r in settled if selection.has_kernel(r.backend, r.form)]
        jobs += [] if job.is_empty else [job]
    return jobs


def run(
    request: Request,
    pool: Pool,
    progress: Progress = no_progress,
    plan: Callable[[Request, Pool, Report], list[Job]] = plan,
) -> Report:
    """Closes the pool. Raises UsageError. An interrupted run is returned marked incomplete."""
    started = time.perf_counter()
    report = Report(
        complete=False, seed=request.seed, version=__version__, selection=request.selection
    )
    report.started = now()
    if math.isfinite(request.timeout):
        report.timeout = request.timeout
    if request.max_elements > MAX_ELEMENTS:
        report.max_elements = request.max_elements
    try:
        allow_interrupts()
        jobs = plan(request, pool, report)
        with progress(len(jobs)) as advance:

            def on_wait(running: list[tuple[Job, float]]) -> None:
                advance(0, [(job.case.id, seconds) for job, seconds in running])

            for job, outcome in pool.map(perform, jobs, on_wait):
                report.results += results_of(job, outcome)
                advance()
        report.complete = True
        protect_ending()
    except KeyboardInterrupt:
        report.stopped = "" if report.complete else "interrupted"
    except PoolFailed as reason:
        report.stopped = str(reason)
    finally:
        protect_ending()
        pool.close()
    report.results.sort(key=lambda result: result.key)
    report.seconds = round(time.perf_counter() - started, 2)
    return report
