"""The scan of one op on one backend, from the first draw to the last shrink."""

import math
import re
import time
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from opcheck.cases.case import Case
from opcheck.cases.scan_ranges import Ranges
from opcheck.checks.run_checks import CheckOptions
from opcheck.results import FAILURES, Check, Result, Scan
from opcheck.runner.job import perform, plan_job
from opcheck.runner.process.workers import Target, Workers
from opcheck.scan.minimize import CaseText, Minimizer, outline
from opcheck.scan.search import Example, Search
from opcheck.spec.spec import Spec

_RECORDED = 1000  # later examples' passes are only counted, or they would fill the memory
_IDLE_PER_EXAMPLE = 20
_MOST_SHRUNK = 6
_PARTICULARS = re.compile(r"\[[^\]]*\]|\([-\d, ]*\)|0x[0-9a-f]+|-?\d[\d.]*(e[-+]?\d+)?|b?float")


@dataclass(frozen=True)
class ScanJob:
    spec: Spec
    target: Target
    ranges: Ranges
    dtypes: list[str]
    options: CheckOptions
    timeout: float
    examples: int | None  # None: as many as `seconds` allows
    deep: bool
    known: bool  # shrink the backend's known faults too
    folder: Path | None
    file: str = ""  # that narrows the ranges
    tag: str = ""  # tells its examples from those of another such file
    seconds: float = math.inf


@dataclass
class ScanResult:
    scan: Scan
    results: list[Result] = field(default_factory=list)
    texts: list[CaseText] = field(default_factory=list)


class FailureSignature(NamedTuple):
    """Two failures are alike if they have the same."""

    status: str
    check: str
    cause: str

    @classmethod
    def of(cls, result: Result) -> "FailureSignature":
        if result.known:
            return cls(result.status, "", result.known)
        cause = "" if result.mismatch else result.message[:300].partition("\n")[0]
        return cls(result.status, result.check, _PARTICULARS.sub("", cause))


def run_scan_job(workers: Workers, job: ScanJob) -> ScanResult:
    return _Scanner(workers, job).run()


class _Scanner:
    def __init__(self, workers: Workers, job: ScanJob) -> None:
        self.workers, self.job, self.seed = workers, job, job.options.seed
        self.search = Search(job.spec, job.ranges, job.dtypes, self.seed, job.deep)
        self.scan = Scan(op=job.spec.op, backend=job.target.description.name, ranges=job.file)
        self.result = ScanResult(self.scan)
        self._first: dict[FailureSignature, tuple[Example, Result]] = {}
        self._idle = ""
        self._slowest = 0.0

    def run(self) -> ScanResult:
        is_enough = self._draw()
        self.scan.invalid = self.search.invalid
        if not is_enough and not self.scan.failed:
            self.scan.shortfall = self._shortfall()
        for index, (example, failure) in enumerate(self._first.values()):
            self._minimize(example, failure, shrinks=index < _MOST_SHRUNK)
        return self.result

    def _draw(self) -> bool:
        """Whether as many examples ran as were asked for."""
        job, scan, deadline = self.job, self.scan, time.monotonic() + self.job.seconds
        for number, example in enumerate(self.search, 1):
            results = self._perform(example.case, job.options, job.timeout)
            self._file(example, number, results)
            if scan.ran == job.examples or (scan.ran and time.monotonic() > deadline):
                return True
            has_hung = any(each.status == "timeout" for each in results)  # more would take hours
            if has_hung or scan.idle > _IDLE_PER_EXAMPLE * (scan.ran + 10):
                break
        return False

    def _perform(
        self, case: Case, options: CheckOptions, timeout: float, form: str = ""
    ) -> list[Result]:
        backend = self.job.target.description
        kernels = tuple(each for each in backend.kernels if form in ("", each.form))
        target = replace(self.job.target, description=replace(backend, kernels=kernels))
        job, settled = plan_job(case, list(case.dtypes), [target], options, timeout)
        return settled + ([] if job.is_empty else perform(self.workers, job))

    def _file(self, example: Example, number: int, results: list[Result]) -> None:
        failures = [each for each in results if each.status in FAILURES]
        known = [each for each in results if each.status == "xfail" and self.job.known]
        for failure in {each.form: each for each in reversed(failures)}.values():
            self._first.setdefault(FailureSignature.of(failure), (example, failure))
        for failure in known:
            self._first.setdefault(FailureSignature.of(failure), (example, failure))
        # Other checks may pass on a result that nothing could tell from a wrong one.
        telling = [each for each in results if each.check in ("output", "grad")] or results
        if failures or any(each.status in ("pass", "xfail") for each in telling):
            self.scan.ran += 1
            self.scan.failed += bool(failures)
        else:
            self.scan.idle += 1
            self._idle = f"{telling[0].status}: {telling[0].message}" if telling else self._idle
        for each in results:
            each.case = f"scan[example={number}{self.job.tag}]"
            if each.status not in FAILURES and (number <= _RECORDED or not self.result.results):
                self.result.results.append(each)
            self._slowest = max(self._slowest, each.seconds * (each.status == "pass"))

    def _shortfall(self) -> str:
        scan, asked = self.scan, self.job.examples
        ran = f"only {scan.ran}" + (f" of {asked}" if asked else "") + " examples ran"
        if scan.idle > _IDLE_PER_EXAMPLE * scan.ran:
            why = f"{scan.idle} checked nothing ({self._idle or 'no selected check applies'})"
        else:
            why = f"{scan.invalid} were not valid ({self.search.usual_rejection})"
        hint = "narrow the ranges under `scan:` in a case file"
        return f"{scan.op} on {scan.backend}: {ran}, and {why}; {hint}"

    def _minimize(self, example: Example, failure: Result, shrinks: bool) -> None:
        """Files the smallest case that fails in this way, or else the failure as it first came."""
        signature, ranges = FailureSignature.of(failure), self.job.ranges
        checks = self.job.options.checks
        options = replace(self.job.options, checks=_up_to(checks, failure.check))
        is_hang = "timeout" in (failure.status, failure.observed)
        timeout = (
            min(self.job.timeout, max(0.5, 10 * self._slowest)) if is_hang else self.job.timeout
        )

        def fails(case: Case) -> bool:
            results = self._perform(case, options, timeout, failure.form)
            return any(FailureSignature.of(each) == signature for each in results)

        minimizers = [Minimizer(example, ranges, self.seed)]
        if shrinks:
            minimizers.insert(0, Minimizer(self.search.shrink(example, fails), ranges, self.seed))
            minimizers[0].simplify(fails)
        # A plain run has seed 0. Failing that, the seed of this scan will do.
        for seed in dict.fromkeys([0, self.seed]):
            if any(self._replays(minimizer, failure, seed) for minimizer in minimizers):
                return
        failure.message += (
            f"\non {outline(example.case)}\nit did not fail again when it was replayed, so it is "
            "not saved: the kernel is erratic, or an earlier call is to blame"
        )
        self.result.results.append(failure)

    def _replays(self, minimizer: Minimizer, failure: Result, seed: int) -> bool:
        job, signature = self.job, FailureSignature.of(failure)
        options = f" with --seed {seed}" * bool(seed) + " with --tight" * job.options.tight
        comment = f"Found by opcheck scan: {failure.backend} fails `{failure.check}`{options}."

        def failures(text: CaseText, seed: int) -> list[Result]:
            results = self._perform(text.case, replace(job.options, seed=seed), job.timeout)
            return (
                results if any(FailureSignature.of(each) == signature for each in results) else []
            )

        for text in minimizer.texts(comment, "scan", job.folder):
            # The report's command to rerun it has the scan's seed, so it must fail under both.
            results = failures(text, self.seed)
            if results and (seed == self.seed or failures(text, seed)):
                self._keep(text, results)
                return True
            if failure.status == "timeout":
                break  # each try takes the whole timeout, and no cotangent decides a hang
        return False

    def _keep(self, text: CaseText, results: list[Result]) -> None:
        if any(text.name == each.name for each in self.result.texts):
            return
        self.result.texts.append(text)
        for each in results:
            each.file = str(self.job.folder / text.name) if self.job.folder else ""
            if each.status in (*FAILURES, "xfail"):
                each.message += f"\nshrunk to {outline(text.case)}"
                self.result.results.append(each)


def _up_to(checks: tuple[Check, ...], last: Check) -> tuple[Check, ...]:
    """A call that gives no result is filed under the first check that needs it."""
    return checks[: checks.index(last) + 1] if last in checks else checks
