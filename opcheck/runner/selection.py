"""Which cases a run covers: filters, depth and shard."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from opcheck.cases.case import Case
from opcheck.errors import UsageError, unknown
from opcheck.results import Selection
from opcheck.suite import Specs, Suite, Wanted, load_suite


@dataclass(frozen=True)
class Selected:
    suite: Suite
    whole: list[Case]  # of all shards
    cases: list[Case]
    left_out: list[str]


def dtypes_of(case: Case, selection: Selection) -> list[str]:
    return [dtype for dtype in case.dtypes if not selection.dtypes or dtype in selection.dtypes]


def _may_hold(selection: Selection) -> Wanted:
    before, slash, _ = selection.keyword.partition("/")

    def may_hold(op: str, names_are_plain: bool) -> bool:
        if selection.ops and op not in selection.ops:
            return False
        # `-k op/name` needs the cases of one op only, unless the slash may be part of a name.
        return not (slash and names_are_plain) or op.endswith(before)

    return may_hold


def select(
    selection: Selection,
    max_elements: int,
    has_kernel: Callable[[Specs, str], bool] = lambda specs, op: True,
) -> Selected:
    """Raises UsageError for a bad file, or a filter that matches nothing."""

    def wants_edges(specs: Specs, op: str) -> bool:
        _, slash, name = selection.keyword.partition("/")
        if slash and not "edge[".startswith(name[:5]):
            return False
        return bool(selection.ops or selection.keyword) or has_kernel(specs, op)

    paths, specs = map(Path, selection.paths), map(Path, selection.specs)
    suite = load_suite(list(paths), list(specs), _may_hold(selection), max_elements, wants_edges)
    if missing := [op for op in selection.ops if op not in suite.specs]:
        raise UsageError(*(unknown("op", op, suite.specs.ops) for op in missing))
    if suite.misfits:
        raise UsageError(*suite.misfits)
    named = [case for case in suite.cases if selection.keyword in case.id]
    matching = [case for case in named if dtypes_of(case, selection)]
    whole = [case for case in matching if selection.deep or not case.is_deep]
    if matching and not whole:
        raise UsageError("every selected case is tagged `deep`; add --deep")
    if not named and selection.keyword:
        raise UsageError(f"-k {selection.keyword}: no case has this in its id; see `opcheck list`")
    ops, dtypes = {case.spec.op for case in named}, {d for case in whole for d in case.dtypes}
    idle = [f"--op {op}" for op in selection.ops if op not in ops and not selection.keyword]
    idle += [f"--dtype {dtype}" for dtype in selection.dtypes if dtype not in dtypes and not whole]
    if idle or not whole:
        raise UsageError(*(f"{each}: no case matches" for each in idle or ["the selection"]))
    index, count = selection.shard or (1, 1)
    cases = whole[index - 1 :: count]
    ours = {case.id for case in cases}
    return Selected(
        suite,
        whole,
        cases,
        [case.id for case in named if case.id not in ours and dtypes_of(case, selection)],
    )


def fingerprint(selected: Selected, selection: Selection, seed: int, backends: list[str]) -> str:
    """The same for all shards of one run, on whatever machines, and for no other run."""
    digest = hashlib.sha256(repr((seed, sorted(backends))).encode())
    digest.update(selection.model_dump_json(exclude={"shard", "paths", "specs"}).encode())
    files = {case.file for case in selected.whole if case.file} | {
        *selected.suite.specs.own.values()
    }
    for content in sorted(Path(file).read_bytes() for file in files if Path(file).is_file()):
        digest.update(content)
    digest.update(repr([case.id for case in selected.whole]).encode(errors="replace"))
    return digest.hexdigest()[:16]
