"""Reads a spec, and checks that its parts refer to one another correctly."""

import unicodedata
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeAlias

from opcheck.errors import InvalidEntry, KeyPath, Problem, UsageError, closest, unknown
from opcheck.expr.evaluation import CONSTANTS
from opcheck.expr.expression import Expression
from opcheck.formats.model import Problems, problem, validate
from opcheck.formats.yaml_loader import Document
from opcheck.spec.function_ref import TorchName, misfits
from opcheck.spec.shapes import ANY_AXES, ANY_SIZE, Axes
from opcheck.spec.spec import Spec, TensorSpec, Variant
from opcheck.spec.tensor_dtype import CONSTANTS as DTYPE_NAMES
from opcheck.spec.tensor_dtype import INPUT_DTYPES, T

Found: TypeAlias = Iterator[Problem]
Check: TypeAlias = Callable[[Spec], Found]
RESERVED = ("buffers", "cotangents", "wrt")
# What takes the place of a malformed entry, so that its name stays known to the others.
_PLACEHOLDERS: dict[str, Any] = {"dims": {}, "inputs": {}, "attrs": {"type": "int"}, "outputs": {}}


def read_spec(document: Document) -> Spec:
    """Raises UsageError with every mistake. Loads the reference, but does not call it."""
    if not isinstance(data := document.data, dict):
        raise UsageError(document.diagnostic((), "a spec is a mapping that starts with `op: NAME`"))
    found = Problems()
    spec: Spec | None = None
    checks: list[Check] = [_names, _functions, _dims, _tensors, _updates, _expressions]
    try:
        spec = validate(Spec, data)
    except InvalidEntry as error:
        found += error.found
        spec, checks = _sound_part(data, [place for place, _ in found], checks)
    if spec is not None:
        spec._path = Path(document.file)
        found += [problem(*each) for check in checks for each in check(spec)]
    if spec is None or found or document.diagnostics:
        raise UsageError(*document.diagnostics, *(document.diagnostic(*each) for each in found))
    return spec


def _sound_part(
    data: dict[str, Any], places: list[KeyPath], checks: list[Check]
) -> tuple[Spec | None, list[Check]]:
    """The spec without its malformed parts, and the checks that their absence cannot mislead."""
    rest: dict[str, Any] = {"op": "unnamed", "reference": ""} | data
    for key, *deeper in places:
        meant = closest(key, Spec.model_fields)
        if meant in _PLACEHOLDERS and not deeper:
            return None, []
        if meant in _PLACEHOLDERS:
            rest[meant] = rest[meant] | {deeper[0]: _PLACEHOLDERS[meant]}
        elif key in ("where", "explore_where") and deeper and isinstance(rest[key], list):
            rest[key] = [True if n == deeper[0] else each for n, each in enumerate(rest[key])]
        elif key in ("op", "reference"):
            rest[str(key)] = "unnamed"
        else:
            rest.pop(str(key), None)
        moot = {"reference": [_functions], "inputs": [_dims, _tensors, _updates, _expressions]}
        checks = [check for check in checks if check not in moot.get(meant or "", [])]
    try:
        return validate(Spec, rest), checks
    except InvalidEntry:
        return None, []


def _names(spec: Spec) -> Found:
    if not spec.op.strip() or "/" in spec.op:
        yield ("op",), "write a name, without '/'"
    seen: dict[str, str] = {}
    for section in ("inputs", "attrs", "dims", "outputs"):
        for name in getattr(spec, section):
            place, normal = (section, name), unicodedata.normalize("NFKC", name)
            if not name.isidentifier() and place != ("dims", ANY_AXES):
                yield place, "a name is letters, digits and '_', as in Python; rename it"
            elif section == "outputs":
                continue
            elif name != normal:
                yield place, f"Python reads this name as {normal!a}; write {normal} here too"
            elif name in (*RESERVED, *CONSTANTS, ANY_SIZE):
                yield place, "kernels or expressions give this name another meaning; rename it"
            elif seen.setdefault(name, section) != section:
                yield place, f"the name is taken under `{seen[name]}`; choose another"


def _dims(spec: Spec) -> Found:
    sizes = [name for name in spec.symbols if name not in spec.axes]
    if isinstance(spec.independent, str) and spec.independent not in sizes:
        yield ("independent",), unknown("symbol", spec.independent, sizes)
    used = {name for _, use in _uses(spec) for name in use.names} | spec.axes
    undeclared = [name for name in spec.symbols if name not in spec.dims]
    for name, dim in spec.dims.items():
        if name not in used and (close := closest(name, undeclared)):
            yield ("dims", name), f"nothing uses it; did you mean {close!r}?"
        for value in [dim.default, *(dim.edges or [])]:
            if isinstance(value, int | tuple) and isinstance(value, tuple) != (name in spec.axes):
                yield ("dims", name), "`...` takes a list of sizes, and any other symbol one size"


def _variants(spec: Spec) -> Iterator[tuple[KeyPath, Variant]]:
    for place, declared in _declared(spec):
        for index, variant in enumerate(declared.variants):
            yield ((*place, "one_of", index) if declared.one_of else place), variant


def _declared(spec: Spec) -> Iterator[tuple[KeyPath, TensorSpec]]:
    for section in ("inputs", "outputs"):
        for name, declared in getattr(spec, section).items():
            yield (section, name), declared


def _tensors(spec: Spec) -> Found:
    ragged = [n for n in [*spec.owning_lod, *spec.sharing_lod] if not spec.inputs[n].count]
    for place, variant in _variants(spec):
        if isinstance(variant.lod, str) and variant.lod not in ragged:
            text = unknown("ragged input", variant.lod, ragged)
            is_count = variant.lod not in spec.inputs and not closest(variant.lod, ragged)
            count = f"{variant.lod!r} is no input; for a count of sequences write [{variant.lod}]"
            yield (*place, "lod"), count if is_count else text
        if variant.lod and variant.shape == []:
            yield (*place, "shape"), "a ragged tensor needs an axis of rows; add one"
        shape = _input_shape if place[0] == "inputs" else _output_shape
        yield from shape(place, variant, spec)
    for name, each in spec.inputs.items():
        if name in _lod_sources(spec, name):
            yield ("inputs", name, "lod"), "this goes round in a circle; give one input a count"
        for key in ("lengths", "at_least", "at_most"):
            if getattr(each, key) and name not in spec.owning_lod:
                yield ("inputs", name, key), "it goes with a `lod` such as [N]; add one"
        if each.varying_axis and not each.count:
            yield ("inputs", name, "varying_axis"), "it goes with `count`; add that, or remove it"
        if each.unique and not each.integers:
            yield ("inputs", name, "unique"), "it goes with `integers`; add those, or remove it"
        if each.added and not each.optional:
            yield ("inputs", name, "added"), "older kernels do not get it, so make it `optional`"
        try:
            each.written(spec.path.parent)
        except ValueError as error:
            yield ("inputs", name, "file"), str(error)
    for name, output in spec.outputs.items():
        for strange in sorted(output.compare_if.names - {*spec.attrs} if output.compare_if else ()):
            yield ("outputs", name, "compare_if"), unknown("attribute", strange, spec.attrs)
        if output.like is None:
            continue
        if output.like not in spec.inputs:
            yield ("outputs", name, "like"), unknown("input", output.like, spec.inputs)
        elif output.shape is not None or output.lod or output.one_of:
            yield ("outputs", name), "`like` replaces `shape` and `lod`; keep one or the other"


def _updates(spec: Spec) -> Found:
    written: dict[str, str] = {}
    for name, target in spec.updates:
        output, place = spec.outputs[name], ("outputs", name, "updates")
        others = output.model_fields_set & {"shape", "lod", "one_of"}
        if target not in spec.inputs:
            yield place, unknown("input", target, spec.inputs)
        elif others or output.like not in (None, target):
            yield place, f"it has the shape of {target}; remove `{min(others, default='like')}`"
        elif set(output.dtypes) - {T} != set(spec.inputs[target].dtypes) - {T}:
            yield place, f"it has the dtype of {target}; remove `dtype`"
        elif output.count is not spec.inputs[target].count:
            yield place, f"it has as many tensors as {target}; remove `count`"
        elif written.setdefault(target, name) != name:
            yield place, f"{written[target]} updates {target} already; keep one"


def _lod_sources(spec: Spec, name: str) -> set[str]:
    """Every input from which this one may take its LoD, directly or not."""
    found: set[str] = set()
    waiting = [name]
    while waiting:
        lods = {variant.lod for variant in spec.inputs[waiting.pop()].variants}
        new = {lod for lod in lods if isinstance(lod, str) and lod in spec.inputs} - found
        found |= new
        waiting += new
    return found


def _input_shape(place: KeyPath, variant: Variant, spec: Spec) -> Found:
    if variant.shape is None:
        yield place, "`shape` is missing; add it, as in [N, D]"
    elif sum(isinstance(item, Axes) for item in variant.shape) > 1:
        yield (*place, "shape"), "only one `...` can be told apart in an input's shape; keep one"
    elif variant.lod and variant.shape and isinstance(variant.shape[0], Axes):
        yield (*place, "shape"), "a ragged input starts with its rows; write [T, ...]"
    for use in variant.expressions():
        if use.text in spec.axes and use in (variant.shape or ()):
            yield (*place, "shape"), f"{use} stands for several axes elsewhere; write ...{use}"
    for name in variant.axes:
        if name in spec.attrs or name in spec.inputs:
            yield (*place, "shape"), f"`...{name}` names no symbol; for its value write ...({name})"


def _output_shape(place: KeyPath, variant: Variant, spec: Spec) -> Found:
    for axes in sorted(set(variant.axes) - spec.axes):
        yield (*place, "shape"), f"no input has `{Axes(axes)}`; leave out the `shape`"


def _uses(spec: Spec) -> Iterator[tuple[KeyPath, Expression]]:
    for place, variant in _variants(spec):
        for use in variant.expressions():
            is_count = isinstance(variant.lod, tuple) and use in variant.lod
            yield (*place, "lod" if is_count else "shape"), use
    for place, declared in _declared(spec):
        for key in ("count", "varying_axis", "lengths", "at_least", "at_most"):
            if written := getattr(declared, key, None):
                yield (*place, key), written
    for name, each in spec.inputs.items():
        yield from ((("inputs", name, each.kind or ""), use) for use in each.bounds)
        if isinstance(each.unread, Expression):
            yield ("inputs", name, "unread"), each.unread
    for section in ("where", "explore_where"):
        yield from (((section, index), use) for index, use in enumerate(getattr(spec, section)))
    for name, dim in spec.dims.items():
        if isinstance(dim.default, Expression):
            yield ("dims", name, "default"), dim.default
    yield from ((("tolerance", key), use) for key, use in spec.tolerance.expressions())


def _expressions(spec: Spec) -> Found:
    uses = list(_uses(spec))
    sizing = [u for p, u in uses if p[0] == "inputs" and p[-1] in ("shape", "lod", "count")]
    # A name that only ever decides a condition is a misspelt attribute, not a size.
    sizes = {name for use in sizing for name in use.names - use.conditions} - {ANY_SIZE}
    known = [*spec.attrs, *spec.inputs, *spec.dims, *sorted(sizes), *sorted(spec.axes)]
    choices = {c for attr in spec.attrs.values() for c in attr.choices or () if isinstance(c, str)}
    for place, use in uses:
        is_size = place[-1] in ("shape", "lod")
        in_list = place[0] in ("inputs", "outputs") and getattr(spec, place[0])[place[1]].count
        allowed = [*known, *["i"] * bool(in_list), *[ANY_SIZE] * (is_size and use.text == ANY_SIZE)]
        allowed += spec.outputs if place == ("tolerance", "grad_floor") else []
        for name in sorted(use.names.difference(allowed)):
            text = unknown("name", name, known)
            if name in choices:
                text = f"unknown name {name!r}; for the choice, put it in quotes"
            elif is_size and place[0] == "outputs":
                text += " (a size that the reference decides is `_`)"
            yield place, text if use.text == name else f"in `{use}`: {text}"
        for text in (
            sorted(use.texts - choices - _dtype_names(use)) if _only_choices(spec, use) else ()
        ):
            yield place, f"in `{use}`: {unknown('choice', text, sorted(choices))}"


def _dtype_names(use: Expression) -> set[str]:
    return set(DTYPE_NAMES) if "dtype(" in use.text else set()


def _only_choices(spec: Spec, use: Expression) -> bool:
    """Whether text in this expression can only be meant as a choice."""
    attrs = [spec.attrs[name] for name in use.names if name in spec.attrs]
    return any(a.choices for a in attrs) and all(a.choices or a.type != "str" for a in attrs)


def _functions(spec: Spec) -> Found:
    offered = [*spec.inputs, *spec.attrs]
    told = [*offered, INPUT_DTYPES]
    yield from _function(spec, ("reference",), spec.reference, told, needed=offered)
    if spec.vjp is not None:
        yield from _function(
            spec, ("vjp",), spec.vjp, [*offered, "cotangents", "wrt"], ["cotangents"]
        )
    for name, each in spec.inputs.items():
        if isinstance(each.unread, str):
            yield from _function(spec, ("inputs", name, "unread"), each.unread, offered, [])
    for name, output in spec.outputs.items():
        if output.gradient_scale:
            place = ("outputs", name, "gradient_scale")
            yield from _function(spec, place, output.gradient_scale, offered, [])
        if output.compare:
            names = [*told, "got", "want", "outputs", "dtype"]
            yield from _function(spec, ("outputs", name, "compare"), output.compare, names, [])


def _function(
    spec: Spec, place: KeyPath, text: str, offered: list[str], needed: list[str]
) -> Found:
    try:
        code = spec.code(text)
        if not isinstance(text, TorchName):  # torch is loaded only where the reference is called
            yield from ((place, each) for each in misfits(text, code.load(), offered, needed))
    except ValueError as error:
        yield place, str(error)
