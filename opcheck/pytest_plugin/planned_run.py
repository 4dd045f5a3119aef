"""The run that `opcheck run` would make here, planned once and then carried out part by part."""

import time
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import click

from opcheck import __version__
from opcheck.baseline.gate import held_to_tight, judge
from opcheck.baseline.reading import read_baseline
from opcheck.cli import run as run_command
from opcheck.cli.main import settings_of
from opcheck.errors import UsageError
from opcheck.results import Report, Result, now
from opcheck.runner.job import Job, perform, results_of
from opcheck.runner.open_pool import open_pool
from opcheck.runner.run import plan
from opcheck.tensors.dtypes import DTYPES


class Part(NamedTuple):
    op: str
    backend: str
    dtype: str


class PlannedRun:
    """Raises UsageError, as its methods do."""

    def __init__(self, backends: list[str], ops: list[str], shares_cores: bool) -> None:
        words = [*(f"--backend={each}" for each in backends), *(f"--op={op}" for op in ops)]
        try:
            command = run_command.command
            with command.make_context("run", words, default_map=settings_of("run")) as context:
                settings, self._request = context.params, run_command.request_of(context.params)
        except click.ClickException as error:
            raise UsageError(error.format_message()) from None
        self._strict, self._baseline_file = settings["strict"], str(settings["baseline"] or "")
        self._baseline = read_baseline(settings["baseline"], False) if self._baseline_file else None
        jobs = 1 if shares_cores else settings["jobs"]
        self._pool = open_pool(jobs, settings["scheduler"], settings["in_process"])
        request = self._request
        self._whole = Report(seed=request.seed, version=__version__, selection=request.selection)
        self._jobs: dict[Part, list[Job]] = defaultdict(list)
        self._settled: dict[Part, list[Result]] = defaultdict(list)

    def parts(self) -> list[Part]:
        """What a backend has no kernel for is left out."""
        for job in plan(self._request, self._pool, self._whole):
            for dtype, assignments in job.assignments.items():
                for name in {each.backend for each in assignments}:
                    own = {dtype: [each for each in assignments if each.backend == name]}
                    part = Part(job.case.spec.op, name, dtype)
                    self._jobs[part].append(replace(job, assignments=own))
        for result in self._whole.results:
            self._settled[Part(result.op, result.backend, result.dtype)].append(result)
        for backend in self._whole.backends:
            if backend.named and backend.unavailable:
                raise UsageError(f"backend {backend.name} is unavailable: {backend.unavailable}")
        claimed = (p for p, some in self._settled.items() if not all(r.is_unclaimed for r in some))
        if not (parts := {*self._jobs, *claimed}):
            raise UsageError("no backend has a kernel for a selected case, so there is no test")
        for backend in self._whole.backends:
            if backend.named and all(part.backend != backend.name for part in parts):
                raise UsageError(f"backend {backend.name} has no kernel for a selected case")
        return sorted(parts, key=lambda part: (part.op, part.backend, DTYPES.index(part.dtype)))

    def check(self, part: Part) -> Report:
        """Judged as if the command had been narrowed to this part."""
        started, whole = time.perf_counter(), self._whole
        narrowed = {"ops": [part.op], "families": [], "dtypes": [part.dtype], "from_settings": []}
        report = whole.model_copy(
            update={
                "selection": whole.selection.model_copy(update=narrowed),
                "backends": [each for each in whole.backends if each.name == part.backend],
                "results": list(self._settled[part]),
                "started": now(),
            }
        )
        if sum(each.source == report.backends[0].source for each in whole.backends) > 1:
            report.selection.backend_names = [part.backend]
        for job, outcome in self._pool.map(perform, self._jobs[part]):
            report.results += results_of(job, outcome)
        report.results.sort(key=lambda result: result.key)
        report.seconds = round(time.perf_counter() - started, 2)
        report = held_to_tight(report) if report.selection.tight else report
        return judge(report, self._baseline, self._baseline_file, self._strict)

    def close(self) -> None:
        self._pool.close()
