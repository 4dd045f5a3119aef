"""Checks specs and cases without a backend: reads them all, and tries each op's reference."""

import math
import os
import re
from collections.abc import Hashable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from opcheck.bundle import BUNDLED, read_whole
from opcheck.cases.case import Case
from opcheck.checks.compare import by_spec
from opcheck.errors import Diagnostic, InvalidEntry, KeyPath, UsageError, unknown
from opcheck.generate.default_case import default_case
from opcheck.oracle.gradients import Gradients
from opcheck.oracle.oracle import Oracle
from opcheck.oracle.proposals import from_reference
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.oracle.trust import require_trust
from opcheck.runner.process.job_process import JobLost, JobProcess
from opcheck.runner.process.workers import Workers
from opcheck.runner.run import Progress, no_progress
from opcheck.spec.spec import Spec
from opcheck.suite import Suite, load_suite
from opcheck.tensors.keys import name_in

_CHEAP_ELEMENTS = 20_000


@dataclass(frozen=True)
class Tried:
    ops: int
    cases: int
    calls: int


def validate(
    paths: Sequence[Path],
    spec_folders: Sequence[Path],
    ops: Sequence[str],
    max_elements: int,
    timeout: float,
    progress: Progress = no_progress,
) -> Tried:
    """Raises UsageError with every mistake in the files, or else the first of each reference."""
    with closing(_Caller(timeout)) as caller:
        suite, by_op = _load(paths, spec_folders, ops, max_elements)
        diagnostics: list[Diagnostic] = []
        with progress(len(by_op)) as advance:
            for op, cases in by_op.items():
                diagnostics += filter(None, [caller.check(suite.specs[op], cases)])
                advance()
    if diagnostics:
        raise UsageError(*diagnostics)
    return Tried(len(by_op), len(suite.cases), caller.calls)


def _load(
    paths: Sequence[Path], spec_folders: Sequence[Path], ops: Sequence[str], max_elements: int
) -> tuple[Suite, dict[str, list[Case]]]:
    """The suite, and the cases of each op that was asked about."""
    if not paths and not ops and not Path("cases").is_dir():
        # A project of specs alone need not wait for the bundled cases of other ops.
        ops = list(load_suite((), spec_folders, lambda op, _: False).specs.own)
    suite = load_suite(paths, spec_folders, lambda op, _: op in (ops or [op]), max_elements)
    if missing := [op for op in ops if op not in suite.specs]:
        raise UsageError(*(unknown("op", op, suite.specs.ops) for op in missing))
    declared = ops or (_own_ops(suite, paths, spec_folders) if suite.paths else suite.specs.ops)
    by_op: dict[str, list[Case]] = {op: [] for op in declared}
    for case in suite.cases:
        by_op.setdefault(case.spec.op, []).append(case)
    return suite, by_op


def _own_ops(suite: Suite, paths: Sequence[Path], spec_folders: Sequence[Path]) -> list[str]:
    """Naming one case file does not ask about the project's other ops."""
    named = [path.resolve() for path in (*paths, *spec_folders)]
    return [
        op
        for op, file in suite.specs.own.items()
        if not paths or any(map(Path(file).resolve().is_relative_to, named))
    ]


def _elements(case: Case) -> int:
    return sum(math.prod(info.shape) for info in case.input_infos.values())


def _traits(case: Case) -> set[Hashable]:
    """What may send a reference down another path, or tell two of a spec's sizes apart."""
    traits: set[Hashable] = {"any", *((name, repr(value)) for name, value in case.attrs.items())}
    traits.add(
        (tuple(case.given), *((len(s.offsets), len(s.shape)) for s in case.input_infos.values()))
    )
    for key, info in case.input_infos.items():
        traits.add((key, any(len(set(level)) < len(level) for level in info.offsets)))
    for (a, first), (b, second) in combinations(case.sizes.items(), 2):
        traits |= {(a, b)} if len({first, second, 1}) == 3 else set()
    return traits


def _representative(cases: Sequence[Case]) -> Iterator[Case]:
    """Cheapest first, those with a new trait; and all cheap ones, where the op is a user's own."""
    valid = [case for case in cases if not case.raises]
    seen: set[Hashable] = set()
    for case in sorted([case for case in valid if not case.is_deep] or valid, key=_elements):
        is_cheap = _elements(case) <= _CHEAP_ELEMENTS
        if not (traits := _traits(case)) <= seen or (is_cheap and not _is_bundled(case.spec)):
            seen |= traits
            yield case


def _is_bundled(spec: Spec) -> bool:
    return spec.path.is_relative_to(BUNDLED / "specs")


class _Caller:
    """Calls references in a job process, which starts while the files are being read."""

    def __init__(self, timeout: float) -> None:
        self.calls, self._timeout, self._job_process = 0, timeout, JobProcess()

    def check(self, spec: Spec, cases: Sequence[Case]) -> Diagnostic | None:
        try:
            chosen = list(_representative(cases)) or [default_case(spec)]
        except InvalidEntry as error:
            text = f"no valid call follows from the defaults ({error}); mend them, or add a case"
            return read_whole(spec.path, "specs").diagnostic(("op",), text)
        for case in chosen:
            self.calls += 1
            if message := self._call(case):
                return _diagnostic(case, message)
        return None

    def _call(self, case: Case) -> str:
        if not self._job_process.is_alive:
            self._job_process.close()
            self._job_process = JobProcess()
        self._job_process.submit(_reference_error, case, self._timeout)
        try:
            return self._job_process.collect()
        except JobLost as lost:
            code = case.spec.code(case.spec.reference)
            return f"while the reference {code} ran, {lost.message}\n{lost.log}".strip()

    def close(self) -> None:
        self._job_process.close()


def _reference_error(workers: Workers, case: Case, timeout: float) -> str:
    """What is wrong with the reference on this case; nothing if it keeps to the spec."""
    try:
        oracle = Oracle(Reference(case, timeout), case.dtypes[0], seed=0)
        outputs = oracle.outputs
        if not _is_bundled(case.spec):
            require_trust(oracle.reference, oracle.wide)
            has_backward = case.spec.has_torch_reference or case.spec.vjp
            if has_backward and case.grad and oracle.floats:
                from_reference(Gradients(oracle))
        for key in outputs:
            verdict = by_spec(oracle, key, oracle.outputs) if case.compare_of(key) else None
            if verdict and verdict.status != "pass":
                return f"{key} from the reference fails its own `compare`: {verdict.message}"
    except BrokenReference as error:
        file = re.escape(case.spec.code(case.spec.reference).module)
        frames = re.findall(rf'File "({file})", line (\d+)', error.log)[-1:]
        return "\n".join([str(error), *(f"at {os.path.relpath(f)}:{line}" for f, line in frames)])
    return ""


def _diagnostic(case: Case, error: str) -> Diagnostic:
    """On the line of the output that is at fault, or else of the reference."""
    shapes = ", ".join(f"{key} {list(info.shape)}" for key, info in case.input_infos.items())
    written = f" ({case.file}:{case.line})" if case.file else ""
    text = "\n  ".join([*error.splitlines(), f"in {case.id}{written}, with {shapes}"])
    if case.file and _is_bundled(case.spec):
        return Diagnostic(case.file, case.line, text)
    output = name_in(error.partition(" from the reference")[0])
    place: KeyPath = ("outputs", output) if output in case.spec.outputs else ("reference",)
    return read_whole(case.spec.path, "specs").diagnostic(place, text)
