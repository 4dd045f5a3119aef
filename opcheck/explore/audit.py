"""A whole audit: from what is asked to the scores."""

import time
from dataclasses import dataclass
from pathlib import Path

from opcheck import __version__
from opcheck.explore.hearing import Findings, Hearing, hear
from opcheck.explore.scope import load_scope, until_interrupted
from opcheck.explore.scores import Audit, OpScore
from opcheck.explore.specimen import require_folder
from opcheck.runner.lane import Lost
from opcheck.runner.pool import Pool
from opcheck.runner.run import Progress, Request, no_progress
from opcheck.suite.mistakes import Refusal


@dataclass(frozen=True)
class Aim:
    examples: int  # that a fault must pass, to be probably equivalent
    min_score: float = 0.0
    folder: Path | None = None  # for the cases that kill survivors


def audit(request: Request, aim: Aim, pool: Pool, progress: Progress = no_progress) -> Audit:
    """Closes the pool. Raises Refusal; if cut short, returns what there is, marked incomplete."""
    started = time.monotonic()
    record = Audit(complete=False, seed=request.seed, version=__version__, min_score=aim.min_score)
    with until_interrupted(pool):
        hearings = _plan(request, aim)
        with progress(len(hearings)) as advance:
            for job, outcome in pool.map(hear, hearings):
                findings = _lost(job, outcome) if isinstance(outcome, Lost) else outcome
                record.ops.append(findings.score)
                for text in findings.texts:
                    text.save(aim.folder or Path())
                advance()
        record.complete = True
    record.ops.sort(key=lambda each: each.op)
    record.seconds = round(time.monotonic() - started, 2)
    return record


def _plan(request: Request, aim: Aim) -> list[Hearing]:
    selection = request.selection
    _, ops = load_scope(selection)
    suite, _ = load_scope(selection, cases_of=ops)
    usable = [c for c in suite.cases if not c.raises and (selection.deep or not c.is_deep)]
    hearings = []
    for spec in map(suite.specs.__getitem__, ops):
        dtypes = [dtype for dtype in spec.dtypes if dtype in (selection.dtypes or spec.dtypes)]
        cases = [c for c in usable if c.spec.op == spec.op and set(c.dtypes) & set(dtypes)]
        if dtypes:
            options = (request.seed, request.timeout, aim.examples, selection.deep, aim.folder)
            hearings.append(Hearing(spec, cases, dtypes, *options))
        elif selection.ops:
            raise Refusal(f"{spec.op} has no {selection.dtypes[0]}")
    if not hearings:
        raise Refusal("no op has any of the selected dtypes")
    if aim.folder:
        require_folder(aim.folder)
    return hearings


def _lost(job: Hearing, lost: Lost) -> Findings:
    problem = f"the audit of {job.spec.op} broke off: {lost.message}\n{lost.log}".strip()
    return Findings(OpScore(op=job.spec.op, cases=len(job.cases), problems=[problem]))
