"""From a case as it is written to a case with every size, LoD and attribute decided."""

import math
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from opcheck.cases.case import Case, InputInfo
from opcheck.cases.dry_run import dry_run, require
from opcheck.cases.known_answer import check_answer, read_answer
from opcheck.cases.limits import MAX_ELEMENTS, Limits
from opcheck.cases.output_constraints import batch_of, constraints_of, limit_drawn
from opcheck.cases.parsed_input import UNWRITTEN, CaseContext, ParsedInput, read_input
from opcheck.cases.raw_case import RawCase
from opcheck.cases.scalars import drop_replaced
from opcheck.cases.settings import (
    check_matrix,
    check_selection,
    check_sizes,
    label,
    missing_attrs,
    read_attrs,
    unknown_names,
    unsupplied_grads,
)
from opcheck.cases.sizes import Sizes
from opcheck.cases.tensor_dtypes import (
    follow_dtypes,
    keep_older_meaning,
    picked_outputs,
    tested_dtypes,
    unpickable_outputs,
    with_valid_dtypes,
)
from opcheck.cases.unresolved_tensor import UnresolvedTensor, unresolved_tensors
from opcheck.formats.model import ErrorLocation, Problems, invalid
from opcheck.spec.spec import Spec, dim_value
from opcheck.spec.tolerance import rules
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.keys import name_in


def labelled(name: str, settings: dict[str, str]) -> str:
    parts = (f"{key}={settings[key]}" for key in sorted(settings))
    return f"{name}[{','.join(parts)}]" if settings else name


def expand(spec: Spec, entry: RawCase) -> list[RawCase]:
    """One entry per combination of its `matrix`. Raises InvalidEntry."""
    if not entry.matrix:
        return [entry]
    found = Problems()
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


def local_problems(spec: Spec, entry: RawCase, folder: Path, max_elements: int) -> Problems:
    """What is wrong with each part by itself, in an entry that lacks its malformed parts."""
    context, found = CaseContext(spec, folder, bool(entry.raises), Limits(max_elements)), Problems()
    read_attrs(spec, entry, found)
    check_sizes(spec, entry, found)
    check_matrix(spec, entry, found)
    _read_inputs(entry, context, found)
    check_selection(spec, entry, found)
    found += unpickable_outputs(spec, entry)
    check_answer(entry, context, found)
    return found


def bind(
    spec: Spec,
    entry: RawCase,
    folder: Path = Path(),
    max_elements: int = MAX_ELEMENTS,
    exploring: bool = False,
) -> Case:
    """Raises InvalidEntry. With `exploring`, the spec's `explore_where` applies too."""
    context, found = CaseContext(spec, folder, bool(entry.raises), Limits(max_elements)), Problems()
    attrs = read_attrs(spec, entry, found)
    found += missing_attrs(spec, entry)
    check_sizes(spec, entry, found)
    inputs = _read_inputs(entry, context, found)
    # Sizes that were worked out from a mistake would only mislead.
    is_sound = not found
    check_selection(spec, entry, found)
    found += unpickable_outputs(spec, entry)
    check_answer(entry, context, found)
    if is_sound:
        found += unsupplied_grads(spec, entry)
        with found:
            case = _solved(entry, attrs, inputs, context, exploring, is_whole=not found)
    found.raise_any()
    return case


def _read_inputs(
    entry: RawCase, context: CaseContext, found: Problems
) -> dict[str, list[ParsedInput]]:
    inputs = {}
    for name, declared in context.spec.inputs.items():
        if name in entry.inputs or not declared.optional:
            with found:
                inputs[name] = read_input(name, entry.inputs.get(name, UNWRITTEN), context)
    for parsed in (parsed for tensors in inputs.values() for parsed in tensors):
        for bound in (bound for bound in parsed.entry.bounds if bound.names):
            found += unknown_names(
                context.spec, (*parsed.place, parsed.entry.kind or ""), bound.names
            )
    return inputs


def _solved(
    entry: RawCase,
    attrs: dict[str, Any],
    inputs: dict[str, list[ParsedInput]],
    context: CaseContext,
    exploring: bool,
    is_whole: bool,
) -> Case:
    """Unless the entry `is_whole`, this leaves out the parts that check_* have found fault with."""
    spec = context.spec
    conditions = (
        [] if context.lenient else [*spec.where, *(spec.explore_where if exploring else ())]
    )
    require(conditions, attrs, entry.dims)
    drop_replaced(inputs, entry, spec)
    keep_older_meaning(inputs, entry, spec)
    follow_dtypes(inputs, attrs, context)
    scope = attrs | entry.dims | dict.fromkeys(spec.inputs)
    sizes = Sizes(spec, scope, context.lenient, fitting=[] if exploring else conditions)
    pending, input_infos = _input_infos(entry, inputs, sizes, context)
    sized = {name: sizes.scope[name] for name in spec.symbols if name in sizes.scope}
    counts = {name: len(sizes.scope[name]) for name in inputs if spec.inputs[name].count}
    case_id = f"{spec.op}/{entry.name}"
    drawn = dry_run(spec, case_id, input_infos, attrs | sized, counts, conditions, context.lenient)
    constraints = constraints_of(sizes, context.limits)
    if not exploring and not context.lenient:
        limit_drawn(spec, drawn, context.limits)
    asked: Iterable[str] = spec.inputs if entry.grad is True or not is_whole else entry.grad or ()
    floats = [name for name in inputs if spec.inputs[name].is_float]
    is_judged = is_whole and not context.lenient
    stored = {name_in(k) for k, each in input_infos.items() if each.dtype not in (None, *FLOATS)}
    asked = [name for name in asked if context.lenient or name not in stored]
    pulled = [name for name, output in spec.outputs.items() if output.differentiable]
    case = Case(
        spec=spec,
        name=entry.name,
        attrs=attrs,
        sizes=sized,
        input_infos=input_infos,
        counts=counts,
        constraints=constraints,
        batch=batch_of(sizes, pending) if is_judged else None,
        grad=tuple({n: n for n in asked if spec.inputs[n].has_gradient and sizes.scope[n]}),
        grad_outputs=tuple(dict.fromkeys(entry.grad_outputs or pulled)),
        dtypes=tested_dtypes(spec, entry, [unresolved.parsed for unresolved in pending]),
        rules=rules(spec.tolerance, entry.tolerance, sizes.value, floats) if is_judged else {},
        tags=tuple(entry.tags),
        raises=entry.raises,
        answer=read_answer(entry, input_infos, constraints, context) if is_whole else None,
        layouts={key: info.view for key, info in input_infos.items() if info.view},
        max_dtypes=entry.max_dtypes,
        calls=entry.calls or 0,
        picked_outputs=picked_outputs(spec, entry),
        raw=entry if exploring and spec.has_alternatives else None,
    )
    return with_valid_dtypes(case, entry)


def _input_infos(
    entry: RawCase, inputs: dict[str, list[ParsedInput]], sizes: Sizes, context: CaseContext
) -> tuple[list[UnresolvedTensor], dict[str, InputInfo]]:
    listed = {name for name, written in entry.inputs.items() if isinstance(written, list)}
    conflicts = Problems() if context.lenient else sizes.conflicts
    try:
        with ErrorLocation():
            pending = unresolved_tensors(inputs, listed, sizes, context)
            conflicts.raise_any()
            for unresolved in pending:
                unresolved.offsets  # noqa: B018 (LoDs first: they decide the numbers of rows)
            input_infos = {unresolved.key: unresolved.info() for unresolved in pending}
            if not context.lenient:
                sizes.finish()
            conflicts.raise_any()
            _default_the_rest(sizes, pending)
    except RecursionError:
        raise invalid((), "its sizes depend on one another in a circle; write a `shape`") from None
    for name in (name for name in inputs if context.spec.inputs[name].count):
        total = sum(math.prod(unresolved.shape) for unresolved in sizes.scope[name])
        context.limits.elements(total, ("inputs", name))
    return pending, input_infos


def _default_the_rest(sizes: Sizes, pending: list[UnresolvedTensor]) -> None:
    """Gives a value to the symbols that only conditions and sources of values mention."""
    spec = sizes.spec
    if unbound := [name for name in spec.symbols if name not in sizes.scope]:
        bounds = {name for d in pending for bound in d.parsed.source.bounds for name in bound.names}
        conditions = {name for each in spec.where for name in each.names if name in spec.dims}
        for name in (name for name in unbound if name in bounds or name in conditions):
            with sizes.forgiving:
                sizes.symbol(name)
