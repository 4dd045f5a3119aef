"""Reads a spec, and checks that its parts refer to one another correctly."""

from collections.abc import Iterator
from pathlib import Path
from typing import TypeAlias

from opcheck.suite.document import Document
from opcheck.suite.expression import Expression
from opcheck.suite.fields import ANY_AXES, ANY_SIZE, Axes
from opcheck.suite.mistakes import Invalid, Place, Refusal, unknown
from opcheck.suite.spec import Declared, Spec
from opcheck.suite.validation import path_of, validate
from opcheck.tensors.parameters import Parameters

Found: TypeAlias = Iterator[tuple[Place, str]]
RESERVED = ("buffers", "cotangents", "wrt")


def read_spec(document: Document) -> Spec:
    """Raises Refusal with every mistake. Loads the reference, but does not call it."""
    if not isinstance(document.data, dict):
        raise Refusal(document.mistake((), "a spec is a mapping that starts with `op: NAME`"))
    try:
        spec = validate(Spec, document.data)
        spec._path = Path(document.file)
        checks = (_names, _tensors, _expressions, _functions)
        found = [(place, f"{path_of(place)}: {text}") for c in checks for place, text in c(spec)]
    except Invalid as error:
        found = list(error.found)
    if found or document.mistakes:
        raise Refusal(*document.mistakes, *(document.mistake(*each) for each in found))
    return spec


def _names(spec: Spec) -> Found:
    if not spec.op or "/" in spec.op:
        yield ("op",), "a name is not empty and holds no '/'"
    seen: dict[str, str] = {}
    for section in ("inputs", "attrs", "dims", "outputs"):
        for name in getattr(spec, section):
            if not name.isidentifier() and (section, name) != ("dims", ANY_AXES):
                yield (section, name), "a name is letters, digits and '_', as in Python"
            elif section != "outputs" and name in RESERVED:
                yield (section, name), "kernels give this name another meaning; choose another"
            elif section != "outputs" and seen.setdefault(name, section) != section:
                yield (section, name), f"the name is taken under `{seen[name]}`; choose another"
    if isinstance(spec.independent, str) and spec.independent not in spec.symbols:
        yield ("independent",), unknown("symbol", spec.independent, spec.symbols)
    for name, dim in spec.dims.items():
        for value in [dim.default, *(dim.edges or [])]:
            if isinstance(value, int | tuple) and isinstance(value, tuple) != (name in spec.axes):
                yield ("dims", name), "`...` takes a list of sizes, and any other symbol one size"


def _declared(spec: Spec) -> Iterator[tuple[Place, Declared]]:
    for section in ("inputs", "outputs"):
        for name, declared in getattr(spec, section).items():
            yield (section, name), declared


def _tensors(spec: Spec) -> Found:
    ragged = [
        name
        for name, each in spec.inputs.items()
        if not each.count and any(variant.lod for variant in each.variants)
    ]
    for place, declared in _declared(spec):
        for variant in declared.variants:
            if isinstance(variant.lod, str) and variant.lod not in ragged:
                mend = f"; for a count of sequences write [{variant.lod}]"
                yield (*place, "lod"), unknown("ragged input", variant.lod, ragged) + mend
            if place[0] == "inputs" and sum(isinstance(n, Axes) for n in variant.shape or []) > 1:
                yield (*place, "shape"), "only one `...` can be told apart in a shape"
            if place[0] == "inputs" and variant.shape is None:
                yield place, "an input needs a `shape`"
            if variant.lod and variant.shape == []:
                yield (*place, "shape"), "a ragged tensor needs an axis of rows"
    for name, each in spec.inputs.items():
        chain, link = [name], each.lod
        while isinstance(link, str) and link in spec.inputs and link not in chain:
            chain, link = [*chain, link], spec.inputs[link].lod
        if link == name:
            yield ("inputs", name, "lod"), "this goes round in a circle; give one input a count"
        try:
            each.written(spec.path.parent)
        except ValueError as error:
            yield ("inputs", name), str(error)
    for name, output in spec.outputs.items():
        if output.like is not None and output.like not in spec.inputs:
            yield ("outputs", name, "like"), unknown("input", output.like, spec.inputs)
        elif output.like and (output.shape is not None or output.lod or output.one_of):
            yield ("outputs", name), "`like` replaces `shape` and `lod`; keep one or the other"


def _expressions(spec: Spec) -> Found:
    uses: list[tuple[Place, Expression]] = []
    for place, declared in _declared(spec):
        uses += [((*place, "shape"), e) for each in declared.variants for e in each.expressions()]
        uses += [((*place, "count"), declared.count)] if declared.count else []
    # A name that only ever decides a condition is a misspelt attribute, not a size.
    sizes = {n for place, use in uses if place[0] == "inputs" for n in use.names - use.conditions}
    known = [*spec.attrs, *spec.inputs, *spec.dims, *sizes, *spec.axes, "i", ANY_SIZE]
    for name, each in spec.inputs.items():
        uses += [
            (("inputs", name), use)
            for use in [*each.bounds, each.lengths, each.at_least, each.at_most]
            if use
        ]
    for section in ("where", "explore_where"):
        uses += [((section, index), use) for index, use in enumerate(getattr(spec, section))]
    for name, dim in spec.dims.items():
        uses += [(("dims", name), dim.default)] if isinstance(dim.default, Expression) else []
    for key in ("exact", "floor", "growth"):
        uses += [(("tolerance", key), use)] if (use := getattr(spec.tolerance, key)) else []
    for place, use in uses:
        for name in sorted(use.names.difference(known)):
            yield place, f"in `{use}`: {unknown('name', name, known[:-2])}"
    for name, output in spec.outputs.items():
        for axes in {n for variant in output.variants for n in variant.axes} - spec.axes:
            yield ("outputs", name), f"no input has `...{axes.strip('.')}`; leave out the `shape`"


def _functions(spec: Spec) -> Found:
    offered = [*spec.inputs, *spec.attrs]
    named: list[tuple[Place, str, list[str]]] = [(("reference",), spec.reference, offered)]
    for name, output in spec.outputs.items():
        if output.compare:
            extras = ["got", "want", "outputs"]
            named.append((("outputs", name, "compare"), output.compare, [*offered, *extras]))
    for place, text, names in named:
        try:
            parameters = Parameters.of(spec.code(text).load())
        except ValueError as error:
            yield place, str(error)
            continue
        for name in sorted(parameters.required.difference(names)):
            yield place, f"{text} has an {unknown('parameter', name, names)}"
        if place == ("reference",):
            for name in (name for name in offered if not parameters.takes(name)):
                yield place, f"{text} does not take `{name}`; add the parameter"
