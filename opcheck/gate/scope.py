"""Which entries of a baseline a run answers for, even where it has no result for them."""

import os
from collections import defaultdict
from functools import cache
from pathlib import Path

from opcheck.gate.baseline import Baseline, Key, key_of, portable
from opcheck.results import REFERENCE, Report, Result, Selection

_PROJECT_CASES = "cases"
_NO_OUTPUT = ("error", "crash", "timeout")


class Scope:
    def __init__(self, report: Report, baseline: Baseline) -> None:
        self.results = {key_of(result): result for result in report.results}
        self.files = {result.id: result.file for result in report.results}
        self._baseline = baseline
        self._calls: dict[tuple[str, ...], list[Result]] = defaultdict(list)
        for key, result in self.results.items():
            self._calls[key.call].append(result)
        self._is_merged = bool(report.parts)
        self._runs = [
            (run.selection, set(run.left_out), _backends(run, baseline))
            for run in report.parts or [report]
        ]

    def covers(self, key: Key) -> bool:
        return key in self.results or any(
            key.backend in backends
            and selects(selection, key)
            and key.id not in left_out
            and self._has_case(selection, key.id)
            for selection, left_out, backends in self._runs
        )

    def in_place_of(self, key: Key) -> Result | None:
        """The result for `key`, or that of the forward call which left nothing to check."""
        if key in self.results:
            return self.results[key]
        call = self._calls.get(key.call, [])
        if len(call) == 1 and (call[0].observed or call[0].status) in (*_NO_OUTPUT, "unsupported"):
            return call[0]
        return None

    def forward_failure(self, key: Key) -> Key | None:
        """The baseline's entry for a forward call that gave no output, if `key` may be that call.

        With `--check grad`, a crash that a full run puts on `output` comes under `grad`.
        """
        forward = key._replace(check="output")
        known = self._baseline.failures.get(forward)
        if known is None or known.status not in _NO_OUTPUT or forward in self.results:
            return None
        return forward if self.results[key].status in _NO_OUTPUT else None

    def _has_case(self, selection: Selection, case_id: str) -> bool:
        if case_id in self.files and not self._is_merged:
            return True
        if selection.shard and selection.shard[0] != 1:
            return False  # a case that is gone belongs to no shard, so the first answers for it
        file = self.files.get(case_id, self._baseline.files.get(case_id, ""))
        return reads(tuple(selection.paths), file)


def selects(selection: Selection, key: Key) -> bool:
    return (
        (not selection.ops or key.op in selection.ops)
        and (not selection.dtypes or key.dtype in selection.dtypes)
        and (not selection.checks or key.check in selection.checks)
        and selection.keyword in key.id
    )


def reads(paths: tuple[str, ...], file: str) -> bool:
    """Whether a run of `paths` reads the case file, or would if it were still there."""
    return _lies_under(paths, file, os.getcwd()) if file else not paths  # noqa: PTH109


@cache
def _lies_under(paths: tuple[str, ...], file: str, folder: str) -> bool:
    # A run falls back on the bundled suite when the project's folder is gone, with all its passes.
    place = Path(folder, file).resolve()
    return any(place.is_relative_to(Path(folder, p).resolve()) for p in paths or [_PROJECT_CASES])


def _backends(run: Report, baseline: Baseline) -> set[str]:
    """Those that the run tried, and those that came from a file or module that it loaded."""
    sources = {portable(backend.source) for backend in run.backends}
    once_there = {name for name, source in baseline.sources.items() if source in sources}
    return {REFERENCE, *once_there, *(backend.name for backend in run.backends)}
