"""From a case as it is written to a case with every size, LoD and attribute decided."""

import math
from itertools import product
from pathlib import Path
from typing import Any

from opcheck.suite.answer import check_answer, read_answer
from opcheck.suite.case import Case, Slot
from opcheck.suite.draft import Draft, drafts_of
from opcheck.suite.entry import CaseEntry
from opcheck.suite.given import UNWRITTEN, Given, Setting, read_input
from opcheck.suite.limits import MAX_ELEMENTS, Limits
from opcheck.suite.promises import batch_of, limit_drawn, promises_of
from opcheck.suite.settings import (
    check_matrix,
    check_selection,
    check_sizes,
    label,
    missing_attrs,
    read_attrs,
    unknown_names,
    unsupplied_grads,
)
from opcheck.suite.sizes import Sizes
from opcheck.suite.spec import Spec, dim_value
from opcheck.suite.tolerance import rules
from opcheck.suite.validation import Blame, Findings, invalid
from opcheck.suite.values import rehearse, require
from opcheck.tensors.dtypes import FLOATS

__all__ = ["bind", "expand", "label", "labelled", "local_mistakes"]


def labelled(name: str, settings: dict[str, str]) -> str:
    parts = (f"{key}={settings[key]}" for key in sorted(settings))
    return f"{name}[{','.join(parts)}]" if settings else name


def expand(spec: Spec, entry: CaseEntry) -> list[CaseEntry]:
    """One entry per combination of its `matrix`. Raises Invalid."""
    if not entry.matrix:
        return [entry]
    found = Findings()
    check_matrix(spec, entry, found)
    found.raise_any()
    rows = (dict(zip(entry.matrix, row, strict=True)) for row in product(*entry.matrix.values()))
    return [
        entry.model_copy(
            update={
                "name": labelled(entry.name, {key: label(value) for key, value in row.items()}),
                "attrs": entry.attrs | {k: v for k, v in row.items() if k in spec.attrs},
                "dims": entry.dims | {k: dim_value(row[k]) for k in row if k not in spec.attrs},
                "matrix": {},
            }
        )
        for row in rows
    ]


def local_mistakes(spec: Spec, entry: CaseEntry, folder: Path, max_elements: int) -> Findings:
    """What is wrong with each part by itself, in an entry that lacks its malformed parts."""
    at, found = Setting(spec, folder, bool(entry.raises), Limits(max_elements)), Findings()
    read_attrs(spec, entry, found)
    check_sizes(spec, entry, found)
    check_matrix(spec, entry, found)
    _read_inputs(entry, at, found)
    check_selection(spec, entry, found)
    check_answer(entry, at, found)
    return found


def bind(
    spec: Spec,
    entry: CaseEntry,
    folder: Path = Path(),
    max_elements: int = MAX_ELEMENTS,
    exploring: bool = False,
) -> Case:
    """Raises Invalid. With `exploring`, the case must also keep to the spec's `explore_where`."""
    at, found = Setting(spec, folder, bool(entry.raises), Limits(max_elements)), Findings()
    attrs = read_attrs(spec, entry, found)
    found += missing_attrs(spec, entry)
    check_sizes(spec, entry, found)
    inputs = _read_inputs(entry, at, found)
    # Sizes that were worked out from a mistake would only mislead.
    is_sound = not found
    check_selection(spec, entry, found)
    check_answer(entry, at, found)
    if is_sound:
        found += unsupplied_grads(spec, entry)
        with found:
            case = _solved(entry, attrs, inputs, at, exploring, is_whole=not found)
    found.raise_any()
    return case


def _read_inputs(entry: CaseEntry, at: Setting, found: Findings) -> dict[str, list[Given]]:
    inputs = {}
    for name, declared in at.spec.inputs.items():
        if name in entry.inputs or not declared.optional:
            with found:
                inputs[name] = read_input(name, entry.inputs.get(name, UNWRITTEN), at)
    for given in (given for tensors in inputs.values() for given in tensors):
        for bound in (bound for bound in given.entry.bounds if bound.names):
            found += unknown_names(at.spec, (*given.place, given.entry.kind or ""), bound.names)
    return inputs


def _solved(
    entry: CaseEntry,
    attrs: dict[str, Any],
    inputs: dict[str, list[Given]],
    at: Setting,
    exploring: bool,
    is_whole: bool,
) -> Case:
    """Unless the entry `is_whole`, this leaves out the parts that check_* have found fault with."""
    spec = at.spec
    conditions = [] if at.lenient else [*spec.where, *(spec.explore_where if exploring else ())]
    require(conditions, attrs, entry.dims)
    scope = attrs | entry.dims | dict.fromkeys(spec.inputs)
    sizes = Sizes(spec, scope, at.lenient, fitting=[] if exploring else conditions)
    drafts, slots = _slots(entry, inputs, sizes, at)
    sized = {name: sizes.scope[name] for name in spec.symbols if name in sizes.scope}
    counts = {name: len(sizes.scope[name]) for name in inputs if spec.inputs[name].count}
    case_id = f"{spec.op}/{entry.name}"
    drawn = rehearse(spec, case_id, slots, attrs | sized, counts, conditions, at.lenient)
    promises = promises_of(sizes, at.limits)
    if not exploring and not at.lenient:
        limit_drawn(spec, drawn, at.limits)
    asked = spec.inputs if entry.grad is True or not is_whole else entry.grad or ()
    floats = [name for name in inputs if spec.inputs[name].is_float]
    is_judged = is_whole and not at.lenient
    return Case(
        spec=spec,
        name=entry.name,
        attrs=attrs,
        sizes=sized,
        slots=slots,
        counts=counts,
        promises=promises,
        batch=batch_of(sizes, drafts) if is_judged else None,
        grad=tuple({n: n for n in asked if spec.inputs[n].has_gradient and sizes.scope[n]}),
        grad_outputs=tuple(dict.fromkeys(entry.grad_outputs or spec.outputs)),
        dtypes=_dtypes(spec, entry, drafts),
        rules=rules(spec.tolerance, entry.tolerance, sizes.value, floats) if is_judged else {},
        tags=tuple(entry.tags),
        raises=entry.raises,
        answer=read_answer(entry, slots, promises, at) if is_whole else None,
    )


def _slots(
    entry: CaseEntry, inputs: dict[str, list[Given]], sizes: Sizes, at: Setting
) -> tuple[list[Draft], dict[str, Slot]]:
    listed = {name for name, written in entry.inputs.items() if isinstance(written, list)}
    conflicts = Findings() if at.lenient else sizes.conflicts
    try:
        with Blame():
            drafts = drafts_of(inputs, listed, sizes, at)
            conflicts.raise_any()
            for draft in drafts:
                draft.offsets  # noqa: B018 (LoDs first: they decide the numbers of rows)
            slots = {draft.key: draft.slot() for draft in drafts}
            if not at.lenient:
                sizes.finish()
            conflicts.raise_any()
            _default_the_rest(sizes, drafts)
    except RecursionError:
        raise invalid((), "its sizes depend on one another in a circle; write a `shape`") from None
    for name in (name for name in inputs if at.spec.inputs[name].count):
        total = sum(math.prod(draft.shape) for draft in sizes.scope[name])
        at.limits.elements(total, ("inputs", name))
    return drafts, slots


def _default_the_rest(sizes: Sizes, drafts: list[Draft]) -> None:
    """Gives a value to the symbols that only conditions and sources of values mention."""
    spec = sizes.spec
    if unbound := [name for name in spec.symbols if name not in sizes.scope]:
        bounds = {name for d in drafts for bound in d.given.source.bounds for name in bound.names}
        conditions = {name for each in spec.where for name in each.names if name in spec.dims}
        for name in (name for name in unbound if name in bounds or name in conditions):
            with sizes.forgiving:
                sizes.symbol(name)


def _dtypes(spec: Spec, entry: CaseEntry, drafts: list[Draft]) -> tuple[str, ...]:
    """A float dtype that is written on one input is the dtype of the case."""
    dtypes = tuple(dict.fromkeys(entry.dtypes or spec.dtypes))
    for draft in () if entry.raises else drafts:
        written = draft.given.entry.dtype
        if written in FLOATS and draft.declared.dtype is None:
            if written not in dtypes or (entry.dtypes and len(dtypes) > 1):
                text = f"float inputs share the case's dtype ({', '.join(dtypes)})"
                raise invalid((*draft.place, "dtype"), f"{text}; choose that with `dtypes`")
            dtypes = (written,)
    return dtypes
