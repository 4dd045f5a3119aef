"""A whole audit: from what is asked to the scores."""

import time
from dataclasses import dataclass
from pathlib import Path

from opcheck import __version__
from opcheck.audit.job import MutationJob, MutationResult, run_mutation_job
from opcheck.audit.scores import Audit, OpScore
from opcheck.errors import UsageError
from opcheck.runner.pool import Pool
from opcheck.runner.process.job_process import JobLost
from opcheck.runner.run import Progress, Request, no_progress
from opcheck.scan.minimize import require_folder
from opcheck.scan.scope import load_scope, until_interrupted


@dataclass(frozen=True)
class AuditOptions:
    examples: int  # that a mutant must pass, to be probably equivalent
    min_score: float = 0.0
    folder: Path | None = None  # for the cases that kill survivors


def audit(
    request: Request, audit_options: AuditOptions, pool: Pool, progress: Progress = no_progress
) -> Audit:
    """Closes the pool. Raises UsageError. An interrupted run is returned marked incomplete."""
    started = time.monotonic()
    record = Audit(
        complete=False, seed=request.seed, version=__version__, min_score=audit_options.min_score
    )
    with until_interrupted(pool):
        mutation_jobs = _plan(request, audit_options)
        with progress(len(mutation_jobs)) as advance:
            for job, outcome in pool.map(run_mutation_job, mutation_jobs):
                result = _lost(job, outcome) if isinstance(outcome, JobLost) else outcome
                record.ops.append(result.score)
                for text in result.texts:
                    text.save(audit_options.folder or Path())
                advance()
        record.complete = True
    record.ops.sort(key=lambda each: each.op)
    record.seconds = round(time.monotonic() - started, 2)
    return record


def _plan(request: Request, audit_options: AuditOptions) -> list[MutationJob]:
    selection = request.selection
    _, ops = load_scope(selection)
    suite, _ = load_scope(selection, cases_of=ops)
    usable = [c for c in suite.cases if not c.raises and (selection.deep or not c.is_deep)]
    mutation_jobs = []
    for spec in map(suite.specs.__getitem__, ops):
        dtypes = [dtype for dtype in spec.dtypes if dtype in (selection.dtypes or spec.dtypes)]
        cases = [c for c in usable if c.spec.op == spec.op and set(c.dtypes) & set(dtypes)]
        if dtypes:
            job = MutationJob(
                spec=spec,
                cases=cases,
                dtypes=dtypes,
                seed=request.seed,
                timeout=request.timeout,
                examples=audit_options.examples,
                deep=selection.deep,
                folder=audit_options.folder,
            )
            mutation_jobs.append(job)
        elif selection.ops:
            raise UsageError(f"{spec.op} has no {selection.dtypes[0]}")
    if not mutation_jobs:
        raise UsageError("no op has any of the selected dtypes")
    if audit_options.folder:
        require_folder(audit_options.folder)
    return mutation_jobs


def _lost(job: MutationJob, lost: JobLost) -> MutationResult:
    problem = f"the audit of {job.spec.op} broke off: {lost.message}\n{lost.log}".strip()
    return MutationResult(OpScore(op=job.spec.op, cases=len(job.cases), problems=[problem]))
