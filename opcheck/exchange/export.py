"""`opcheck export`: writes every call of a run as files, for a runner to answer anywhere."""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import numpy as np

from opcheck.bundle import BUNDLED
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions
from opcheck.checks.trial import Trial
from opcheck.errors import Diagnostic, UsageError
from opcheck.exchange.case_copies import CASES, copy_cases
from opcheck.exchange.checking import describe, in_one_dtype
from opcheck.exchange.client import CaseClient
from opcheck.exchange.manifest import CALLS, MANIFEST, ExportedCall, Manifest, call_folder
from opcheck.exchange.plan import make_calls
from opcheck.exchange.reply import ERROR, OUTPUTS, RunnerReply
from opcheck.exchange.request import CALL, INPUTS, CallRequest
from opcheck.interface.calls import CallFailed, KernelInfo
from opcheck.interface.sources import BackendRef, ExternalSource
from opcheck.results import FAILURES, Report, Result
from opcheck.runner.job import Job
from opcheck.runner.pool import Pool
from opcheck.runner.run import Progress, Request, no_progress, plan, run

_STAGING = ".exporting-"
_BUNDLED = BUNDLED / "specs"


def export(folder: Path, request: Request, pool: Pool, progress: Progress = no_progress) -> int:
    """Returns the number of calls. Raises UsageError, and then leaves the folder as it was."""
    try:
        _require_free(folder)
        is_new = not folder.exists()
        folder.mkdir(parents=True, exist_ok=True)
        try:
            with tempfile.TemporaryDirectory(prefix=_STAGING, dir=folder) as staging:
                manifest = _stage(Path(staging).resolve(), request, pool, progress)
                _require_free(folder)  # a runner may have been at work meanwhile
                _move_in(Path(staging), folder)
        finally:
            if is_new and not any(folder.iterdir()):
                folder.rmdir()
    except OSError as error:
        place = str(error.filename or folder)
        raise UsageError(Diagnostic(place, 0, f"cannot export: {error.strerror}")) from None
    return len(manifest.calls)


def _require_free(folder: Path) -> None:
    """An earlier export may be replaced, while it holds nothing but what opcheck wrote."""
    if not folder.exists():
        return
    names = {each.name for each in folder.iterdir() if not each.name.startswith(".")}
    added = [
        path
        for path in (*folder.glob(f"{CALLS}/*"), *folder.glob(f"{CALLS}/*/*"))
        if path.name not in (CALL, INPUTS) and not (path.name.isdigit() and path.is_dir())
    ]
    added += [p for p in folder.glob(f"{CASES}/*") if not p.name.partition(".")[0].isdigit()]
    if replies := sum(path.name in (OUTPUTS, ERROR) for path in added):
        text = f"it holds replies ({replies}), which an export never overwrites"
    elif names and MANIFEST not in names:
        text = "it is neither empty nor an earlier export"
    elif added:
        text = f"it holds {added[0]}, which opcheck did not write"
    else:
        return
    raise UsageError(Diagnostic(str(folder), 0, f"{text}; name a new folder"))


def _stage(staging: Path, request: Request, pool: Pool, progress: Progress) -> Manifest:
    jobs: list[Job] = []

    def keep(request: Request, pool: Pool, report: Report) -> list[Job]:
        jobs.extend(plan(request, pool, report))
        return jobs

    recorder = BackendRef("export", ExternalSource(__name__, argument=str(staging)))
    report = run(replace(request, backends=[recorder]), pool, progress, keep)
    if not report.complete:
        raise UsageError(f"{report.stopped}; nothing was exported")
    if wrong := [f"{r.id}: {r.message}" for r in report.results if r.status in FAILURES]:
        raise UsageError(*wrong[:10], "mend the reference first; nothing was exported")
    if not (calls := list(_number_calls(staging, jobs))):
        raise UsageError("no selected check makes a call that can be exported")
    cases = [job.case for job in jobs]
    specs = {case.spec.op: case.spec.path for case in cases}
    manifest = Manifest(
        **report.model_dump(include={*Manifest.model_fields} - {"max_elements"}),
        max_elements=request.max_elements,
        specs={op: str(path) for op, path in specs.items() if not path.is_relative_to(_BUNDLED)},
        case_files=copy_cases(cases, staging),
        calls=calls,
    )
    manifest.write(staging)
    return manifest


def _place(staging: Path, case: str, dtype: str) -> Path:
    return staging / hashlib.sha256(ascii((case, dtype)).encode()).hexdigest()


def _number_calls(staging: Path, jobs: list[Job]) -> Iterator[ExportedCall]:
    """In the order of the cases, whichever job process finished first."""
    numbers = count()
    (staging / CALLS).mkdir()
    for job in jobs:
        for dtype in job.assignments:
            for path in sorted(_place(staging, job.case.id, dtype).glob("*")):
                path.rename(call_folder(staging, next(numbers)))
                yield ExportedCall(case=job.case.id, dtype=dtype, digest=path.suffix[1:])


def _move_in(staging: Path, folder: Path) -> None:
    for name in (CALLS, CASES):
        if os.path.lexists(folder / name):
            shutil.rmtree(folder / name)
    for name in (CALLS, CASES, MANIFEST):
        if (staging / name).exists():
            (staging / name).replace(folder / name)


class Recorder:
    """An External that writes each call down, and answers it with placeholders."""

    def __init__(self, source: ExternalSource) -> None:
        self.description, self._staging = describe(source.name), Path(source.argument)

    def check(
        self, expectations: Expectations, kernel: KernelInfo, options: CheckOptions, timeout: float
    ) -> list[Result]:
        case, dtype, numbers = expectations.oracle.case, expectations.oracle.dtype, count()

        def write(request: CallRequest, most_bytes: int) -> RunnerReply:
            folder = _place(self._staging, case.id, dtype) / f"{next(numbers):06}.{request.digest}"
            try:
                request.write(folder)
            except OSError as error:
                text = f"cannot export: {error.strerror}"
                raise UsageError(Diagnostic(str(self._staging.parent), 0, text)) from None
            return RunnerReply({name: np.zeros(0) for name in request.header["outputs"]})

        client = CaseClient(self.description, case, dtype, write)
        with suppress(CallFailed):  # `verify` will call the case unsupported
            make_calls(Trial(expectations, client, in_one_dtype(kernel, dtype)), options.checks)
        return []

    def close(self) -> None:
        pass


connect = Recorder
