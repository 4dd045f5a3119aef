"""Which cases a run covers: filters, depth and shard."""

import fnmatch
import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from opcheck.cases.case import Case
from opcheck.errors import UsageError, closest, unknown
from opcheck.results import Selection
from opcheck.spec.registry import Specs
from opcheck.suite import GenerateAhead, Suite, Wanted, load_suite


@dataclass(frozen=True)
class Selected:
    suite: Suite
    whole: list[Case]  # of all shards
    cases: list[Case]
    left_out: list[str]
    families: dict[str, str]  # by op


def _in_full(case: Case) -> Case:
    """Without the limits that keep a default run short."""
    return replace(case, max_dtypes=None, tags=tuple(tag for tag in case.tags if tag != "quick"))


def dtypes_of(case: Case, selection: Selection) -> list[str]:
    return [dtype for dtype in case.dtypes if not selection.dtypes or dtype in selection.dtypes]


def _may_hold(selection: Selection, specs: Specs) -> Wanted:
    before, slash, _ = selection.keyword.partition("/")
    of_cases = {case.partition("/")[0] for case in selection.cases}

    def may_hold(op: str, names_are_plain: bool) -> bool:
        if not has_op(selection, specs, op) or op not in (of_cases or [op]):
            return False
        # `-k op/name` needs the cases of one op only, unless the slash may be part of a name.
        return not (slash and names_are_plain) or op.endswith(before)

    return may_hold


def has_op(selection: Selection, specs: Specs, op: str) -> bool:
    return selection.has_op(op, specs.family(op) if selection.families else "")


def _require_ops(selection: Selection, specs: Specs) -> None:
    """Raises UsageError for each `--op` and `--family` that names no op."""
    found = [
        f"--op {op}: no op matches; see `opcheck list`"
        if _is_glob(op)
        else unknown("op", op, specs.ops)
        for op in selection.ops
        if not fnmatch.filter(specs.ops, op)
    ]
    families = sorted({*map(specs.family, specs.ops)}) if selection.families else []
    found += [unknown("family", it, families) for it in selection.families if it not in families]
    if found:
        raise UsageError(*found)


def op_names(selection: Selection) -> list[str]:
    """The ops that `--op` and `--family` stand for; none if neither is given. Raises UsageError."""
    if not selection.families and not any(map(_is_glob, selection.ops)):
        return selection.ops
    paths, folders = ([*map(Path, each)] for each in (selection.paths, selection.specs))
    specs = load_suite(paths, folders, lambda op, names_are_plain: False).specs
    _require_ops(selection, specs)
    return [op for op in specs.ops if has_op(selection, specs, op)]


def _is_glob(text: str) -> bool:
    return any(character in text for character in "*?[")


def load_selected(
    selection: Selection,
    max_elements: int,
    has_kernel: Callable[[Specs, str], bool] = lambda specs, op: True,
    generate_ahead: GenerateAhead = lambda specs, written: {},
) -> Suite:
    """Reads no more than the selection needs. Raises UsageError."""
    names_ops = bool(selection.ops or selection.families)
    is_of_project = not selection.paths or "paths" in selection.from_settings

    def wants_edges(specs: Specs, op: str) -> bool:
        names = [each.partition("/")[2] for each in selection.cases or [selection.keyword]]
        if not any("edge[".startswith(name[:5]) for name in names):
            return False
        return bool(names_ops or selection.keyword or selection.cases) or has_kernel(specs, op)

    def adds_bundled(op: str, has_own_cases: bool) -> bool:
        is_named = bool(selection.cases) or (names_ops and not has_own_cases)
        return selection.bundled or (is_of_project and is_named)

    specs = Specs()
    suite = load_suite(
        [*map(Path, selection.paths)],
        [*map(Path, selection.specs)],
        _may_hold(selection, specs),
        max_elements,
        wants_edges,
        adds_bundled,
        specs,
        generate_ahead,
    )
    _require_ops(selection, specs)
    return suite


def select(
    selection: Selection,
    max_elements: int,
    has_kernel: Callable[[Specs, str], bool] = lambda specs, op: True,
    generate_ahead: GenerateAhead = lambda specs, written: {},
) -> Selected:
    """Raises UsageError for a bad file, or a filter that matches nothing."""
    suite = load_selected(selection, max_elements, has_kernel, generate_ahead)
    if suite.misfits:
        raise UsageError(*suite.misfits)
    named = [case for case in suite.cases if selection.has_case(case.id)]
    if missing := sorted({*selection.cases} - {case.id for case in named}):
        raise UsageError(*(_no_such_case(each, suite) for each in missing))
    matching = [case for case in named if dtypes_of(case, selection)]
    whole = [case for case in matching if selection.deep or not case.is_deep]
    if selection.deep:
        whole = [case if case.is_deep else _in_full(case) for case in whole]
    if matching and not whole:
        raise UsageError("every selected case is tagged `deep`; add --deep")
    if not named and selection.keyword:
        hint = ", or add --bundled" if suite.paths and not selection.bundled else ""
        raise UsageError(
            f"-k {selection.keyword}: no case has this in its id; see `opcheck list`{hint}"
        )
    ops, dtypes = {case.spec.op for case in named}, {d for case in whole for d in case.dtypes}
    is_narrowed = selection.keyword or selection.cases  # then the gate says what ran no check
    idle = [f"--op {op}" for op in selection.ops if not (is_narrowed or fnmatch.filter(ops, op))]
    idle += [f"--dtype {dtype}" for dtype in selection.dtypes if dtype not in dtypes and not whole]
    if idle or not whole:
        hints = {
            f"--op {op}": f"; your spec is not the bundled {op}, so try `opcheck new case {op}`"
            for op in suite.specs.unrelated
        }
        texts = (f"{each}: no case matches{hints.get(each, '')}" for each in idle)
        raise UsageError(*(list(texts) or ["the selection: no case matches"]))
    if selection.families:  # so that a baseline misses an op of theirs that has lost its cases
        ops |= {op for op in suite.specs.ops if has_op(selection, suite.specs, op)}
    index, count = selection.shard or (1, 1)
    cases = whole[index - 1 :: count]
    ours = {case.id for case in cases}
    return Selected(
        suite,
        whole,
        cases,
        [case.id for case in named if case.id not in ours and dtypes_of(case, selection)],
        {op: suite.specs.family(op) for op in sorted(ops)},
    )


def _no_such_case(case_id: str, suite: Suite) -> str:
    close = closest(case_id, (case.id for case in suite.cases))
    hint = f"did you mean {close!r}?" if close else "write OP/NAME, as `opcheck list --cases` does"
    return f"--case {case_id}: no selected case has this id; {hint}"


def fingerprint(selected: Selected, selection: Selection, seed: int, backends: list[str]) -> str:
    """The same for all shards of one run, on whatever machines, and for no other run."""
    digest = hashlib.sha256(repr((seed, sorted(backends))).encode())
    digest.update(selection.identity.encode())
    files = {case.file for case in selected.whole if case.file} | {
        *selected.suite.specs.own.values()
    }
    for content in sorted(Path(file).read_bytes() for file in files if Path(file).is_file()):
        digest.update(content)
    digest.update(repr([case.id for case in selected.whole]).encode(errors="replace"))
    return digest.hexdigest()[:16]
