"""opcheck's part of pytest's collection tree: one test for each op, backend and dtype."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from opcheck.api.report import failure_text
from opcheck.errors import UsageError
from opcheck.pytest_plugin.planned_run import Part, PlannedRun
from opcheck.report.tally import verdict_of


class Suite(pytest.Collector):
    def collect(self) -> Iterator["Test"]:
        option = self.config.option
        shares_cores = hasattr(self.config, "workerinput")  # as a worker of xdist
        try:
            with contextlib.chdir(self.path):
                run = PlannedRun(option.opcheck_backend, option.opcheck_op, shares_cores)
                self.config.add_cleanup(run.close)
                parts = run.parts()
        except UsageError as usage_error:
            raise self.CollectError(str(usage_error)) from None
        for part in parts:
            name = f"{part.op}[{part.backend}-{part.dtype}]"
            # With the id in full, or pytest 9 does not match it with the one that --lf saved.
            yield Test.from_parent(
                self, name=name, nodeid=f"{self.nodeid}::{name}", run=run, part=part
            )


class Test(pytest.Item):
    def __init__(self, *, run: PlannedRun, part: Part, **options: Any) -> None:
        super().__init__(**options)
        self._run, self._part = run, part
        self.add_marker("opcheck")

    def runtest(self) -> None:
        try:
            with contextlib.chdir(self.path):  # another test may have left for another folder
                report = self._run.check(self._part)
        except UsageError as usage_error:
            raise pytest.fail.Exception(str(usage_error), pytrace=False) from None
        verdict = verdict_of(report)
        if verdict.lost or any(map(verdict.fails, report.results)):
            pytest.fail(failure_text(report), pytrace=False)
        if verdict.problems:
            pytest.skip(verdict.problems[0])

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
