"""A whole scan: from what is asked to the report."""

import math
import shlex
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from opcheck import __version__
from opcheck.cases.scan_ranges import Narrowed, Ranges
from opcheck.checks.run_checks import CheckOptions
from opcheck.errors import UsageError
from opcheck.interface.calls import KernelInfo
from opcheck.results import CHECKS, REFERENCE, Check, Report, Result, Scan, Selection, now
from opcheck.runner.job import TIMEOUT
from opcheck.runner.pool import Pool, cores
from opcheck.runner.process.job_process import JobLost
from opcheck.runner.run import Progress, Request, no_progress
from opcheck.runner.targets import start_targets
from opcheck.scan.job import ScanJob, ScanResult, run_scan_job
from opcheck.scan.minimize import require_folder
from opcheck.scan.scope import load_scope, until_interrupted
from opcheck.spec.spec import Spec
from opcheck.suite import Suite

_NOT_DRAWN = ("error", "reference")  # these need an invalid call, and a known answer


@dataclass(frozen=True)
class ScanOptions:
    examples: int | None  # for each op and backend; None: as many as there is time for
    seconds: float | None = None  # for drawing, in all
    known: bool = False  # shrink known faults too
    folder: Path | None = None  # for the shrunk cases
    processes: int | None = None  # how many jobs the pool runs at once, where it was told


def scan(
    request: Request, scan_options: ScanOptions, pool: Pool, progress: Progress = no_progress
) -> Report:
    """Closes the pool. Raises UsageError. An interrupted run is returned marked incomplete."""
    started = time.monotonic()
    report = Report(
        complete=False,
        seed=request.seed,
        version=__version__,
        started=now(),
        selection=request.selection,
        timeout=request.timeout,
    )
    with until_interrupted(pool):
        scan_jobs = _plan(request, scan_options, pool, report)
        with progress(len(scan_jobs)) as advance:
            for job, outcome in pool.map(run_scan_job, _timed(scan_jobs, scan_options)):
                _enter(
                    report, job, _lost(job, outcome) if isinstance(outcome, JobLost) else outcome
                )
                advance()
        report.complete = True
    report.stopped = "" if report.complete else "interrupted"
    report.results.sort(key=lambda result: result.key)
    report.scans.sort(key=lambda each: (each.op, each.backend, each.ranges))
    report.seconds = round(time.monotonic() - started, 2)
    return report


def _plan(request: Request, scan_options: ScanOptions, pool: Pool, report: Report) -> list[ScanJob]:
    """Also files an `unsupported` for each op that a backend lacks."""
    selection = request.selection
    checks = tuple(c for c in CHECKS if c in (selection.checks or CHECKS) and c not in _NOT_DRAWN)
    if not checks:
        raise UsageError(f"--check {selection.checks[0]} needs a written case; use `opcheck run`")
    finish_targets = start_targets(pool, request.backends, request.timeout)
    suite, ops = load_scope(selection)
    if request.backends and not selection.ops and not selection.paths:
        ops = suite.specs.ops  # all that these backends have, whatever the project has cases for
    scopes = list(_scopes(suite, ops, selection.dtypes, checks))
    if not scopes:
        raise UsageError("no selected op has any of the selected dtypes and checks")
    targets = finish_targets(suite.specs)
    report.backends = targets.infos
    if scan_options.folder:
        require_folder(scan_options.folder)
    scan_jobs = []
    for spec, file, ranges, dtypes in scopes:
        files = list(suite.ranges.get(spec.op, ()))
        for target in targets.available:
            kernels = target.description.kernels_of(spec.op)
            job = ScanJob(
                spec=spec,
                target=target,
                ranges=_taken(ranges, spec, kernels),
                dtypes=[dtype for dtype in dtypes if any(dtype in k.dtypes for k in kernels)],
                options=CheckOptions(checks, request.seed, selection.tight),
                timeout=request.timeout,
                examples=scan_options.examples,
                deep=selection.deep,
                known=scan_options.known,
                folder=scan_options.folder,
                file=file,
                tag=f",ranges={files.index(file) + 1}" if len(files) > 1 else "",
            )
            if job.dtypes:
                scan_jobs.append(job)
            else:
                reason = f"no kernel in {dtypes[0]}" if kernels else f"no kernel for {spec.op}"
                report.results.append(_unsupported(job, dtypes[0], reason))
    idle = sorted(set(selection.ops) - {each.spec.op for each in scan_jobs})
    if idle and targets.available:
        raise UsageError(*(f"{op}: no backend has a kernel for what is selected" for op in idle))
    return scan_jobs


def _scopes(
    suite: Suite, ops: list[str], asked: list[str], checks: tuple[Check, ...]
) -> Iterator[tuple[Spec, str, Ranges, list[str]]]:
    """Each op, once for every file that narrows it, with the dtypes that are left."""
    for op in ops:
        spec = suite.specs[op]
        if checks == ("grad",) and not any(each.has_gradient for each in spec.inputs.values()):
            continue
        for file, ranges in (suite.ranges.get(op) or {"": Ranges()}).items():
            if dtypes := [d for d in ranges.dtypes or spec.dtypes if d in asked or not asked]:
                yield spec, file, ranges, dtypes


def _taken(ranges: Ranges, spec: Spec, kernels: list[KernelInfo]) -> Ranges:
    """What no kernel takes stays at its default, or most examples would be unsupported."""

    def is_spare(name: str) -> bool:
        is_taken = any(spec.reaches(name, kernel.parameters) for kernel in kernels)
        return name not in ranges.inputs and not is_taken

    attrs = {
        name: Narrowed(choices=[attr.default])
        for name, attr in spec.attrs.items()
        if not attr.required and is_spare(name)
    }
    absent = [name for name, each in spec.inputs.items() if each.optional and is_spare(name)]
    changes = {"attrs": attrs | ranges.attrs, "absent": [*ranges.absent, *absent]}
    return ranges.model_copy(update=changes)


def _unsupported(job: ScanJob, dtype: str, reason: str) -> Result:
    return Result(
        op=job.spec.op,
        case=f"scan[example=1{job.tag}]",
        backend=job.target.description.name,
        dtype=dtype,
        check=job.options.checks[0],
        status="unsupported",
        message=reason,
    )


def _timed(scan_jobs: list[ScanJob], scan_options: ScanOptions) -> Iterator[ScanJob]:
    """As a job starts, it gets its share of the time that is left."""
    if scan_options.seconds is None:
        yield from scan_jobs
        return
    deadline = time.monotonic() + scan_options.seconds
    gpus = max((each.target.description.gpus for each in scan_jobs), default=0)
    for index, job in enumerate(scan_jobs):
        turns = math.ceil((len(scan_jobs) - index) / (scan_options.processes or gpus or cores()))
        yield replace(job, seconds=(deadline - time.monotonic()) / turns)


def _lost(job: ScanJob, lost: JobLost) -> ScanResult:
    """A job process runs the reference and no kernel, so a lost job is blamed on the former."""
    op, backend = job.spec.op, job.target.description.name
    result = Result(
        op=op,
        case=f"scan[backend={backend}{job.tag}]",
        backend=REFERENCE,
        dtype=job.dtypes[0],
        check="reference",
        status="error",
        message=f"while examples were drawn and their results computed, {lost.message}",
        log=lost.log,
    )
    shortfall = f"{op} on {backend}: the scan broke off"
    return ScanResult(Scan(op=op, backend=backend, ranges=job.file, shortfall=shortfall), [result])


def _enter(report: Report, job: ScanJob, result: ScanResult) -> None:
    result.scan.command = _command(job, report.selection, job.examples or result.scan.ran)
    report.scans.append(result.scan)
    # A broken reference shows on every backend's examples, but is one result.
    told = {each.key for each in report.results if each.backend == REFERENCE}
    report.results += [each for each in result.results if each.key not in told]
    for text in result.texts:
        if job.folder:
            text.save(job.folder)


def _command(job: ScanJob, selection: Selection, examples: int) -> str:
    words = ["opcheck", "scan", job.spec.op, *([job.file] if job.file else selection.paths)]
    words += ["-b", job.target.ref.text, "--examples", str(max(examples, 1))]
    repeated: dict[str, Sequence[str]] = {
        "--specs": selection.specs,
        "--dtype": selection.dtypes,
        "--check": selection.checks,
    }
    for option, values in repeated.items():
        words += [word for value in values for word in (option, value)]
    words += ["--seed", str(job.options.seed)] * bool(job.options.seed)
    words += ["--timeout", f"{job.timeout:g}"] * (job.timeout != TIMEOUT)
    words += ["--deep"] * job.deep + ["--tight"] * selection.tight + ["--known"] * job.known
    return shlex.join([*words, "--save", str(job.folder or "found")])
