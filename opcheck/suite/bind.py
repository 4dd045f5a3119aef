"""From a case as it is written to a case with every size, LoD and attribute decided."""

import math
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

from opcheck.suite.answer import read_answer
from opcheck.suite.case import Case
from opcheck.suite.draft import MAX_ELEMENTS, Draft, Setting, blaming, invalid
from opcheck.suite.entry import CaseEntry, TensorEntry
from opcheck.suite.expression import Unbound
from opcheck.suite.mistakes import Invalid, Place, unknown
from opcheck.suite.promises import batch_of, promises_of
from opcheck.suite.sizes import Equation, Sizes
from opcheck.suite.spec import Spec, dim_value
from opcheck.suite.tolerance import rules
from opcheck.suite.validation import path_of
from opcheck.suite.values import rehearse
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.keys import key_of

MAX_COMBINATIONS = 10_000
MAX_LIST = 10_000
_GENERATED = TensorEntry.model_construct()


def label(value: Any) -> str:
    """A value as it reads in an id."""
    if isinstance(value, list | tuple):
        return f"[{','.join(map(label, value))}]"
    return "null" if value is None else str(value).lower() if type(value) is bool else str(value)


def labelled(name: str, settings: dict[str, str]) -> str:
    parts = (f"{key}={settings[key]}" for key in sorted(settings))
    return f"{name}[{','.join(parts)}]" if settings else name


def expand(spec: Spec, entry: CaseEntry) -> list[CaseEntry]:
    """One entry per combination of its `matrix`. Raises Invalid."""
    found: list[tuple[Place, str]] = []
    for key, values in entry.matrix.items():
        place = ("matrix", key)
        if key in entry.attrs or key in entry.dims:
            found.append((place, f"{key!r} is set in `matrix` and beside it; keep one"))
        elif key not in spec.attrs and key not in spec.symbols:
            found.append((place, unknown("attribute or dim", key, [*spec.attrs, *spec.symbols])))
        elif key not in spec.attrs or not entry.raises:
            read = spec.attrs[key].read if key in spec.attrs else dim_value
            for value in values:
                try:
                    read(value)
                except ValueError as error:
                    found.append((place, f"{path_of(place)}: {error}"))
    if math.prod(map(len, entry.matrix.values())) > MAX_COMBINATIONS:
        found.append((("matrix",), f"over {MAX_COMBINATIONS:,} combinations; use `opcheck scan`"))
    if found:
        raise Invalid(*found, *_unknown_names(spec, entry))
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


def bind(
    spec: Spec,
    entry: CaseEntry,
    folder: Path = Path(),
    max_elements: int = MAX_ELEMENTS,
    exploring: bool = False,
) -> Case:
    """Raises Invalid. With `exploring`, the case must also keep to the spec's `explore_where`."""
    found = list(_unknown_names(spec, entry))
    attrs = _attrs(spec, entry, found)
    if found:
        raise Invalid(*found)
    sizes = Sizes(spec, attrs | entry.dims | dict.fromkeys(spec.inputs))
    setting = Setting(sizes, folder, bool(entry.raises), max_elements)
    try:
        with blaming(()):
            case = _bind(entry, attrs, setting)
    except RecursionError:
        raise invalid(
            (), "its sizes depend on one another in a circle; set one in `dims`"
        ) from None
    except Unbound as unbound:
        raise invalid((), unknown("name", unbound.symbol, sizes.scope)) from None
    rehearse(case, exploring)
    return case


def _bind(entry: CaseEntry, attrs: dict[str, Any], setting: Setting) -> Case:
    sizes, spec = setting.sizes, setting.sizes.spec
    drafts = _drafts(entry, setting)
    for draft in drafts:
        draft.offsets  # noqa: B018 (LoDs first: they decide the numbers of rows)
    slots = {draft.key: draft.slot() for draft in drafts}
    if not setting.lenient:
        sizes.finish()
        _raise_conflicts(sizes)
        _default_the_rest(sizes, drafts)
    counts = {name: len(v) for name in spec.inputs if isinstance(v := sizes.scope[name], tuple)}
    asked = spec.inputs if entry.grad is True else entry.grad or ()
    promises = promises_of(setting)
    return Case(
        spec=spec,
        name=entry.name,
        attrs=attrs,
        sizes={name: sizes.scope[name] for name in spec.symbols if name in sizes.scope},
        slots=slots,
        counts=counts,
        promises=promises,
        batch=None if setting.lenient else batch_of(sizes, drafts),
        grad=tuple(n for n in asked if spec.inputs[n].has_gradient and sizes.scope[n]),
        grad_outputs=tuple(entry.grad_outputs or spec.outputs),
        dtypes=_dtypes(spec, entry, drafts),
        rules={} if setting.lenient else rules(spec.tolerance, entry.tolerance, sizes.scope),
        tags=tuple(entry.tags),
        raises=entry.raises,
        answer=read_answer(entry, slots, promises, setting),
    )


def _unknown_names(spec: Spec, entry: CaseEntry) -> Iterator[tuple[Place, str]]:
    with_gradient = [name for name, each in spec.inputs.items() if each.has_gradient]
    for section, kind, names, known in (
        ("dims", "dim", entry.dims, spec.symbols),
        ("inputs", "input", entry.inputs, spec.inputs),
        ("attrs", "attribute", entry.attrs, spec.attrs),
        ("grad_outputs", "output", entry.grad_outputs or (), spec.outputs),
    ):
        for name in (name for name in names if name not in known):
            yield (section, name), unknown(kind, name, known)
    for name in entry.grad if isinstance(entry.grad, tuple) else ():
        if name not in spec.inputs:
            yield ("grad",), f"grad: {unknown('input', name, with_gradient)}"
        elif name not in with_gradient:
            yield ("grad",), f"grad: {name} has no gradient; remove it"
        elif spec.inputs[name].optional and name not in entry.inputs:
            yield ("grad",), f"grad: {name} is not supplied; add `{name}: {{}}` under `inputs`"
    for name, value in entry.dims.items():
        if name in spec.symbols and isinstance(value, tuple) != (name in spec.axes):
            wanted = "a list of sizes" if name in spec.axes else "one size"
            yield ("dims", name), f"dims.{name}: expected {wanted}"
    for dtype in (dtype for dtype in entry.dtypes or () if dtype not in spec.dtypes):
        yield ("dtypes",), f"{spec.op} has no {dtype}; choose from {', '.join(spec.dtypes)}"
    if entry.raises == ():
        yield ("raises",), "raises: the list is empty; name an exception class, or write true"


def _attrs(spec: Spec, entry: CaseEntry, found: list[tuple[Place, str]]) -> dict[str, Any]:
    attrs = {}
    for name, attr in spec.attrs.items():
        if name not in entry.attrs:
            attrs[name] = attr.default
            if attr.required:
                found.append((("attrs",), f"the attribute {name!r} is required; set it in `attrs`"))
            continue
        try:
            attrs[name] = attr.read(entry.attrs[name])
        except ValueError as error:
            value = entry.attrs[name]
            attrs[name] = list(value) if isinstance(value, list) else value
            if not entry.raises:
                found.append((("attrs", name), f"attrs.{name}: {error}"))
    return attrs


def _drafts(entry: CaseEntry, setting: Setting) -> list[Draft]:
    """Lists of unwritten length come last, since a written size may decide their `count`."""
    sizes, spec = setting.sizes, setting.sizes.spec
    given = [
        name for name, each in spec.inputs.items() if name in entry.inputs or not each.optional
    ]
    late = [n for n in given if spec.inputs[n].count and not isinstance(entry.inputs.get(n), list)]
    drafts: dict[str, list[Draft]] = {}
    found: list[tuple[Place, str]] = []
    for names in ([name for name in given if name not in late], late):
        for name in names:
            try:
                drafts[name] = _drafts_of(name, entry.inputs.get(name, _GENERATED), setting)
                sizes.scope[name] = (
                    tuple(drafts[name]) if spec.inputs[name].count else drafts[name][0]
                )
            except Invalid as error:
                found += error.found
        for draft in (draft for name in names for draft in drafts.get(name, ())):
            try:
                draft.constrain()
            except Invalid as error:
                found += error.found
    if not setting.lenient:
        _raise_conflicts(sizes, *found)
    if found:
        raise Invalid(*found)
    return [draft for name in given for draft in drafts[name]]


def _drafts_of(name: str, written: TensorEntry | list[TensorEntry], at: Setting) -> list[Draft]:
    declared, place = at.sizes.spec.inputs[name], ("inputs", name)
    if declared.count is None:
        if isinstance(written, list):
            raise invalid(place, "this is one tensor, not a list; for values write {data: [...]}")
        return [Draft(name, 0, place, declared, written, at)]
    places: list[Place]
    if isinstance(written, list):
        at.sizes.equate(Equation(declared.count, len(written), 0, place, f"the length of {name}"))
        places = [(*place, index) for index in range(len(written))]
    else:
        if (count := at.sizes.size(declared.count)) > MAX_LIST:
            raise invalid(place, f"a list holds at most {MAX_LIST:,} tensors, not {count:,}")
        written, places = [written] * count, [place] * count
    return [
        Draft(key_of(name, index), index, places[index], declared, item, at)
        for index, item in enumerate(written)
    ]


def _raise_conflicts(sizes: Sizes, *found: tuple[Place, str]) -> None:
    conflicts = [(place, f"{path_of(place)}: {text}") for place, text in sizes.conflicts]
    if found or conflicts:
        raise Invalid(*found, *dict.fromkeys(conflicts))


def _default_the_rest(sizes: Sizes, drafts: list[Draft]) -> None:
    """Gives a value to the symbols that only conditions and sources of values mention."""
    spec = sizes.spec
    uses = [*spec.where, *(bound for draft in drafts for bound in draft.source.bounds)]
    for name in spec.dims:
        if any(name in use.names for use in uses):
            sizes.symbol(name)


def _dtypes(spec: Spec, entry: CaseEntry, drafts: list[Draft]) -> tuple[str, ...]:
    dtypes = tuple(dict.fromkeys(entry.dtypes or spec.dtypes))
    for draft in () if entry.raises else drafts:
        written = draft.entry.dtype
        if written in FLOATS and draft.declared.dtype is None:
            if written not in dtypes or (entry.dtypes and len(dtypes) > 1):
                text = f"float inputs share the case's dtype ({', '.join(dtypes)})"
                raise invalid((*draft.place, "dtype"), f"{text}; choose that with `dtypes`")
            dtypes = (written,)
    return dtypes
