"""The keys of a case beside its tensors: attributes, dims, the matrix, gradients and dtypes."""

import math
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from typing import Any

from opcheck.cases.limits import MAX_COMBINATIONS
from opcheck.cases.raw_case import RawCase
from opcheck.errors import KeyPath, Problem, closest, unknown
from opcheck.formats.model import ErrorLocation, Problems, problem
from opcheck.spec.attribute import plain
from opcheck.spec.spec import Spec, dim_value


def label(value: Any) -> str:
    """A value as it reads in an id."""
    if isinstance(value, list | tuple):
        return f"[{','.join(map(label, value))}]"
    return "null" if value is None else str(value).lower() if type(value) is bool else str(value)


def read_attrs(spec: Spec, entry: RawCase, found: Problems) -> dict[str, Any]:
    attrs = {name: attr.default for name, attr in spec.attrs.items()}
    for name, value in entry.attrs.items():
        if name not in spec.attrs:
            found.append((("attrs", name), _unknown(spec, "attrs", name)))
            continue
        try:
            attrs[name] = read_setting(spec, entry, name, value)
        except ValueError as error:
            found.add(("attrs", name), str(error))
    return attrs


def read_setting(spec: Spec, entry: RawCase, name: str, value: Any) -> Any:
    """The value of an attribute or a dim. Raises ValueError."""
    if name not in spec.attrs:
        if isinstance(size := dim_value(value), tuple) != (name in spec.axes):
            raise ValueError(f"expected {'a list of sizes' if name in spec.axes else 'one size'}")
        return size
    if not entry.raises:
        return spec.attrs[name].read(value)
    with suppress(ValueError):
        return spec.attrs[name].read(value)
    return plain(value)


def missing_attrs(spec: Spec, entry: RawCase) -> Iterator[Problem]:
    """The required ones, but for any that is there under a misspelt name."""
    hint = "set it under `attrs`"
    if "edge" in entry.tags:  # made from the spec, so there is no `attrs` to set it under
        hint = "say in the spec what it may be, with `choices`, `range`, `edges` or a `default`"
    for name, attr in spec.attrs.items():
        if name not in entry.attrs and attr.required:
            written = [*entry.attrs, *entry.matrix, *entry.dims]
            if name not in written and name not in [closest(n, spec.attrs) for n in written]:
                yield ("attrs",), f"the attribute {name!r} is required; {hint}"


def check_sizes(spec: Spec, entry: RawCase, found: Problems) -> None:
    for name in entry.inputs:
        if name not in spec.inputs:
            found.append((("inputs", name), _unknown(spec, "inputs", name)))
    for name, value in entry.dims.items():
        if name not in spec.symbols:
            found.append((("dims", name), _unknown(spec, "dims", name)))
            continue
        with found, ErrorLocation("dims", name):
            read_setting(spec, entry, name, value)


def _unknown(spec: Spec, section: str, name: str) -> str:
    sections: dict[str, tuple[str, Collection[str]]] = {
        "attrs": ("attribute", spec.attrs),
        "dims": ("dim", spec.symbols),
        "inputs": ("input", spec.inputs),
    }
    kind, known = sections[section]
    for other, (_, names) in sections.items():
        if name in names:
            return f"unknown {kind} {name!r}; move it under `{other}`"
    return unknown(kind, name, known)


def check_matrix(spec: Spec, entry: RawCase, found: Problems) -> None:
    for name, values in entry.matrix.items():
        place = ("matrix", name)
        if name not in spec.attrs and name not in spec.symbols:
            found.append((place, unknown("attribute or dim", name, [*spec.attrs, *spec.symbols])))
            continue
        if name in entry.attrs or name in entry.dims:
            found.append((place, f"{name!r} is set in `matrix` and beside it; keep one"))
        labels = set()
        for index, value in enumerate(values[:MAX_COMBINATIONS]):
            with found, ErrorLocation(*place, index):
                read_setting(spec, entry, name, value)
                if label(value) in labels:
                    raise ValueError(f"{label(value)} is there twice; keep one")
                labels.add(label(value))
    if math.prod(map(len, entry.matrix.values())) > MAX_COMBINATIONS:
        found.add(("matrix",), f"over {MAX_COMBINATIONS:,} combinations; use `opcheck scan`")


def check_selection(spec: Spec, entry: RawCase, found: Problems) -> None:
    """What the case asks to be checked. None of it bears on a size."""
    if isinstance(entry.grad, tuple):
        able = [name for name, each in spec.inputs.items() if each.has_gradient]
        found += _without_gradient("grad", "input", entry.grad, spec.inputs, able)
    if entry.grad_outputs:
        able = [name for name, each in spec.outputs.items() if each.has_gradient]
        found += _without_gradient("grad_outputs", "output", entry.grad_outputs, spec.outputs, able)
    for index, dtype in enumerate(entry.dtypes or ()):
        if dtype not in spec.dtypes:
            text = f"dtypes: {spec.op} has no {dtype}; choose from {', '.join(spec.dtypes)}"
            found.append((("dtypes", index), text))
    for key, use in entry.tolerance.expressions():
        names = use.names.difference(spec.outputs if key == "grad_floor" else ())
        found += unknown_names(spec, ("tolerance", key), names)


def _without_gradient(
    key: str, kind: str, names: Sequence[str], known: Collection[str], able: list[str]
) -> Iterator[Problem]:
    for index, name in enumerate(names):
        if name not in known:
            yield (key, index), f"{key}: {unknown(kind, name, able)}"
        elif name not in able:
            yield (key, index), f"{key}: {name} has no gradient; remove it"


def unsupplied_grads(spec: Spec, entry: RawCase) -> Iterator[Problem]:
    for index, name in enumerate(entry.grad if isinstance(entry.grad, tuple) else ()):
        if name in spec.inputs and spec.inputs[name].optional and name not in entry.inputs:
            hint = f"add `{name}: {{}}` under `inputs`"
            yield ("grad", index), f"grad: {name} is not supplied; {hint}"


def unknown_names(spec: Spec, place: KeyPath, names: frozenset[str]) -> Iterator[Problem]:
    """Of an expression in a case."""
    known = [*spec.symbols, *spec.attrs, *spec.inputs]
    for name in sorted(names.difference(known, "i")):
        yield problem(place, unknown("name", name, known))
