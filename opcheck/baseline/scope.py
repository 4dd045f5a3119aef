"""Which entries of a baseline a run answers for, even where it has no result for them."""

import os
from collections import defaultdict
from functools import cache
from itertools import takewhile
from pathlib import Path

from opcheck.baseline.entries import Baseline, Key, key_of, portable
from opcheck.results import CHECKS, REFERENCE, Report, Result

_PROJECT_CASES, _PROJECT_BACKENDS = "cases", "backends"
_STOPS = ("error", "crash", "timeout")


class Scope:
    def __init__(self, report: Report, baseline: Baseline) -> None:
        self.results = {key_of(result): result for result in report.results}
        self.files = {result.id: result.file for result in report.results}
        self.references = {r.id: r for r in report.results if r.backend == REFERENCE}
        self._baseline = baseline
        self._trials: dict[tuple[str, ...], list[Result]] = defaultdict(list)
        for key, result in self.results.items():
            self._trials[key.trial].append(result)
        self._report = report
        sampled = {case for run in report.parts or [report] for case in run.sampled}
        self._sampled = {key[:4] for key in self.results if key.id in sampled}
        self._runs = [
            (run, set(run.left_out), _backends(run, baseline)) for run in report.parts or [report]
        ]

    def run_of(self, result: Result) -> Report:
        return run_of(result, self._report)

    def covers(self, key: Key) -> bool:
        if key[:4] in self._sampled and self.in_place_of(key) is None:
            return False
        return key in self.results or any(
            key.backend in backends
            and selects(run, key)
            and key.id not in left_out
            and self._has_case(run, key)
            for run, left_out, backends in self._runs
        )

    def in_place_of(self, key: Key) -> Result | None:
        """The result for `key`, or that of a call which left nothing for it to check."""
        if key in self.results:
            return self.results[key]
        trial = self._trials.get(key.trial, [])
        if len(trial) == 1 and trial[0].status == "unsupported":
            return trial[0]
        return next((each for each in trial if (each.observed or each.status) in _STOPS), None)

    def entry_for(self, key: Key) -> Key:
        """Where the baseline has, or would have, the failure of this run's result `key`.

        A call that gives no result is filed under the first check that needs it. So a crash that a
        full run has under `output` comes under `grad` with `--check grad`.
        """
        if key not in self._baseline.failures and self.results[key].status in _STOPS:
            for check in takewhile(lambda check: check != key.check, CHECKS):
                earlier = key._replace(check=check)
                known = self._baseline.failures.get(earlier)
                if known and known.status in _STOPS and earlier not in self.results:
                    return earlier
        return key

    def _has_case(self, run: Report, key: Key) -> bool:
        selection = run.selection
        if key.id in self.files and not self._report.parts:
            return True
        if key.backend == REFERENCE and selection.dtypes:
            return False  # its dtype is not one of the case's, which the filter may have left out
        if selection.shard and selection.shard[0] != 1:
            return False  # a case that is gone belongs to no shard, so the first answers for it
        file = self.files.get(key.id, self._baseline.files.get(key.id, ""))
        if not file and key.id not in self.files and self._baseline.bundled_on_request:
            return selection.bundled or key.op in run.bundled_ops
        return reads(run, key.op, file)


def run_of(result: Result, report: Report) -> Report:
    """The run that a result of a merged report came from."""
    for run in report.parts:
        ran = {REFERENCE, *(each.name for each in run.backends if not each.unavailable)}
        if (
            result.backend in ran
            and selects(run, key_of(result))
            and reads(run, result.op, result.file)
            and result.id not in run.left_out
        ):
            return run
    return report


def selects(run: Report, key: Key) -> bool:
    selection = run.selection
    return (
        selection.has_op(key.op, run.families.get(key.op, ""))
        and selection.has_case(key.id)
        and (key.backend == REFERENCE or selection.has_kernel(key.backend, key.form))
        and (not selection.dtypes or key.dtype in selection.dtypes)
        and (not selection.checks or key.check in selection.checks)
    )


def reads(run: Report, op: str, file: str) -> bool:
    """Whether the run reads the case file, or would if it were still there."""
    paths = tuple(run.selection.paths)
    if not file:
        return not paths or op in run.bundled_ops
    return _lies_under(paths, file, os.getcwd())  # noqa: PTH109


@cache
def _lies_under(paths: tuple[str, ...], file: str, folder: str) -> bool:
    # A run falls back on the bundled suite when the project's folder is gone, with all its passes.
    place = Path(folder, file).resolve()
    return any(place.is_relative_to(Path(folder, p).resolve()) for p in paths or [_PROJECT_CASES])


def _backends(run: Report, baseline: Baseline) -> set[str]:
    """Those that the run tried, and those that came from a place where it looked."""
    sources = {portable(backend.source) for backend in run.backends}
    if not all(backend.named for backend in run.backends):
        sources |= {
            s for s in baseline.sources.values() if Path(s).parent == Path(_PROJECT_BACKENDS)
        }
    once_there = {name for name, source in baseline.sources.items() if source in sources}
    return {REFERENCE, *once_there, *(backend.name for backend in run.backends)}
