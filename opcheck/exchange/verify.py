"""`opcheck verify`: makes the checks of an export again, with the runner's files as the replies."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from pathlib import Path

from opcheck import __version__
from opcheck.checks.expectations import Expectations
from opcheck.checks.run_checks import CheckOptions
from opcheck.errors import Diagnostic, UsageError
from opcheck.exchange.case_copies import load_cases
from opcheck.exchange.checking import check_runner, describe
from opcheck.exchange.client import CaseClient, NotExported
from opcheck.exchange.manifest import CALLS, Manifest, call_folder, read_manifest
from opcheck.exchange.reply import RunnerReply, has_reply, read_reply
from opcheck.exchange.request import CallRequest
from opcheck.interface.calls import KernelInfo
from opcheck.interface.sources import BackendRef, ExternalSource
from opcheck.results import CHECKS, FAILURES, BackendInfo, Report, Result, Selection
from opcheck.runner.job import Job, plan_job
from opcheck.runner.pool import Pool
from opcheck.runner.process.workers import Target
from opcheck.runner.run import Progress, Request, no_progress, run
from opcheck.runner.selection import dtypes_of

_FILTERS = {"ops": "--op", "cases": "--case", "dtypes": "--dtype", "checks": "--check"}


def verify(folder: Path, only: Selection, pool: Pool, progress: Progress = no_progress) -> Report:
    """`only` narrows the export, and may name specs. Closes the pool. Raises UsageError."""
    manifest = read_manifest(folder)
    unanswered: list[int] = []

    def plan(request: Request, pool: Pool, report: Report) -> list[Job]:
        jobs = _jobs(folder, manifest, only, report)
        planned = {(job.case.id, dtype) for job in jobs for dtype in job.assignments}
        numbers = [n for n, call in enumerate(manifest.calls) if (call.case, call.dtype) in planned]
        _require_unchanged(folder, manifest, numbers)
        unanswered.extend(n for n in numbers if not has_reply(call_folder(folder, n)))
        if numbers and unanswered == numbers:
            text = f"no call has a reply; run your runner on each folder in {folder / CALLS}"
            raise UsageError(Diagnostic(str(folder), 0, text))
        return jobs

    selection = _narrowed(manifest.selection, only)
    request = Request(selection, seed=manifest.seed, max_elements=manifest.max_elements)
    report = run(request, pool, progress, plan)
    report.timeout = None
    if unanswered and report.complete:
        report.complete, report.unanswered = False, f"no reply in {_listed(folder, unanswered)}"
    return report


def _narrowed(exported: Selection, only: Selection) -> Selection:
    for field in ("dtypes", "checks"):
        if (had := getattr(exported, field)) and (more := {*getattr(only, field)} - {*had}):
            raise UsageError(f"{_FILTERS[field]} {min(more)}: the export has only {', '.join(had)}")
    typed = {field: value for field in _FILTERS if (value := getattr(only, field))}
    if "ops" in typed or "cases" in typed:
        typed = {"ops": [], "families": []} | typed
    preset = [field for field in exported.from_settings if field not in typed]
    own = {"specs": only.specs, "tight": only.tight, "from_settings": preset}
    return exported.model_copy(update=typed | own)


def _spec_paths(folder: Path, manifest: Manifest, named: list[str]) -> list[Path]:
    """Specs name code to run, so none is taken from the folder, which has been elsewhere."""
    before = [*map(Path, manifest.specs.values())]
    are_there = all(
        p.is_file() and not p.resolve().is_relative_to(folder.resolve()) for p in before
    )
    return [*map(Path, named)] or (before if are_there else [])


def _jobs(folder: Path, manifest: Manifest, only: Selection, report: Report) -> list[Job]:
    """Also fills in what the report knows before any check."""
    source = ExternalSource(__name__, argument=str(folder))
    target = Target(BackendRef(str(folder), source), describe(source.name))
    report.export, report.backends = str(folder), [BackendInfo(name=source.name)]
    report.fingerprint, report.families = manifest.fingerprint, manifest.families
    report.left_out, report.bundled_ops = list(manifest.left_out), manifest.bundled_ops
    report.sampled = manifest.sampled
    cases = load_cases(manifest, folder, _spec_paths(folder, manifest, only.specs))
    # Where a known answer is out of reach, a baseline must not miss the `reference` check.
    answered = {id_ for entry in manifest.case_files for id_ in entry.answered}
    report.left_out += [case.id for case in cases if case.id in answered and not case.answer]
    if absent := sorted({*only.cases} - {case.id for case in cases}):
        raise UsageError(*(f"--case {each}: the export has no such case" for each in absent))
    # A baseline must not miss what `--op` matches, but was never exported.
    if only.ops and not only.cases:
        report.selection.ops = sorted({c.spec.op for c in cases if only.has_op(c.spec.op)})
        if not report.selection.ops:
            raise UsageError(*(f"--op {op}: the export has no such op" for op in only.ops))
    checks = tuple(check for check in CHECKS if check in (report.selection.checks or CHECKS))
    options, jobs = CheckOptions(checks, manifest.seed, only.tight), []
    for case in cases:
        if only.has_op(case.spec.op) and only.has_case(case.id) and dtypes_of(case, only):
            dtypes = dtypes_of(case, manifest.selection)
            job, settled = plan_job(case, dtypes, [target], options, Request.timeout)
            kept = {d: each for d, each in job.assignments.items() if d in dtypes_of(case, only)}
            jobs.append(replace(job, assignments=kept))
            report.results += settled
    return [job for job in jobs if not job.is_empty]


def _require_unchanged(folder: Path, manifest: Manifest, numbers: list[int]) -> None:
    changed = []
    for number in numbers:
        try:
            digest = CallRequest.read(call_folder(folder, number)).digest
        except (OSError, ValueError, TypeError, RecursionError):
            digest = ""
        changed += [number] * (digest != manifest.calls[number].digest)
    if changed:
        raise UsageError(
            f"call.json or inputs.safetensors is missing, or has changed since the export, in "
            f"{_listed(folder, changed)}\nthe replies may answer other inputs; export again"
        )


def _listed(folder: Path, numbers: list[int]) -> str:
    """As in `job/calls/3, 7 to 12`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda p: p[1] - p[0])]
    words = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs[:8]]
    more = f" and {sum(map(len, runs[8:]))} more" if len(runs) > 8 else ""
    return f"{folder / CALLS}/{', '.join(words)}{more}"


class Replay:
    """An External that finds each call by its digest. Equal calls are taken in their order."""

    def __init__(self, source: ExternalSource) -> None:
        self.description, self._folder = describe(source.name), Path(source.argument)
        manifest = read_manifest(self._folder)
        self._version = manifest.version
        self._calls: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        for number, call in enumerate(manifest.calls):
            self._calls[call.case, call.dtype][number] = call.digest

    def check(
        self, expectations: Expectations, kernel: KernelInfo, options: CheckOptions, timeout: float
    ) -> list[Result]:
        case, dtype = expectations.oracle.case, expectations.oracle.dtype
        digests = self._calls[case.id, dtype]
        waiting = dict(digests)

        def answer(request: CallRequest, most_bytes: int) -> RunnerReply:
            equal = [n for n, digest in digests.items() if digest == request.digest]
            if not equal:
                raise self._absent(case.id, is_first=len(waiting) == len(digests))
            number = next((n for n in equal if n in waiting), equal[-1])
            waiting.pop(number, None)
            folder = call_folder(self._folder, number)
            return read_reply(folder, most_bytes, f"{folder}/")

        def unasked() -> Iterator[CallRequest]:
            return (CallRequest.read(call_folder(self._folder, n)) for n in list(waiting))

        client = CaseClient(self.description, case, dtype, answer)
        results = check_runner(expectations, client, kernel, options, unasked)
        for found in results:
            if found.status in FAILURES and digests and not found.log:
                found.log = f"the calls of this case: {_listed(self._folder, list(digests))}"
        return results

    def _absent(self, case: str, is_first: bool) -> Exception:
        cause = "its spec or case has changed"
        if self._version != __version__:
            cause += f", or opcheck {self._version} made other calls"
        if is_first:
            text = f"{case} is not what was exported: {cause}; export again"
            return UsageError(Diagnostic(str(self._folder), 0, text))
        return NotExported(f"this check needs a call that was not exported: {cause}")

    def close(self) -> None:
        pass


connect = Replay
