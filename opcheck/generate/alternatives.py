"""Edge cases for each further dtype of a tensor, and for what was added to an op.

They are made from the other edge cases, so a spec that gains one keeps the ids that it had.
"""

import math
import zlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from opcheck.cases.bind import bind
from opcheck.cases.case import Case
from opcheck.cases.parsed_input import UNWRITTEN
from opcheck.cases.raw_case import RawOutput
from opcheck.cases.scalars import replaced_inputs
from opcheck.cases.settings import label
from opcheck.cases.tensor_dtypes import takes_any_dtype
from opcheck.errors import InvalidEntry
from opcheck.generate.factors import attr_values
from opcheck.spec.spec import Spec
from opcheck.spec.tensor_dtype import T
from opcheck.tensors.dtypes import FLOATS

_SMALL = 20_000  # elements
_SMALL_CASES, _LARGE_CASES = 6, 2  # for each alternative, beside the plainest case
_LARGEST = 600_000
_VECTORS = 100


@dataclass(frozen=True)
class _Alternative:
    labels: tuple[str, ...]
    inputs: dict[str, str | None] = field(default_factory=dict)  # supplied, in this dtype
    outputs: dict[str, str] = field(default_factory=dict)
    attrs: dict[str, Any] = field(default_factory=dict)


def alternative_cases(spec: Spec, bases: Sequence[Case]) -> Iterator[Case]:
    """The first of the `bases` that allows an alternative, and a few small and large ones."""
    valid = [c for c in bases if c.raw and not (c.raises or c.is_deep or c.layouts)]
    for alternative in _alternatives(spec):
        order = sorted(valid, key=lambda c: zlib.crc32(repr((alternative.labels, c.name)).encode()))
        small = [case for case in order if 0 < _elements(case) <= _SMALL]
        large = [case for case in order if _SMALL < _elements(case) <= _LARGEST]
        # Sums show a narrow accumulator only where they are long.
        longest = sorted(small, key=_elements, reverse=True)
        shares = [(valid, 1), (longest, 1), (small, _SMALL_CASES), (large, _LARGE_CASES)]
        # An op such as `add` has so many alternatives that each gets only one case.
        for cases, count in [(_with_a_tail(small), 1)] if takes_any_dtype(spec) else shares:
            found = filter(None, (_varied(case, alternative) for case in cases))
            yield from (case for _, case in zip(range(count), found, strict=False))


def _with_a_tail(cases: list[Case]) -> list[Case]:
    """Those that are longer than a vector come first."""
    return sorted(cases, key=lambda case: _elements(case) < _VECTORS)


def _elements(case: Case) -> int:
    return sum(math.prod(info.shape) for info in case.input_infos.values())


def _alternatives(spec: Spec) -> Iterator[_Alternative]:
    by_dtype: dict[str, list[str]] = {}
    for name, declared in spec.inputs.items():
        if declared.added:
            yield _Alternative((f"{name}=given",), {name: None})
        for dtype in declared.alternatives:
            by_dtype.setdefault(dtype, []).append(name)
            if not takes_any_dtype(spec):
                yield _Alternative((f"{name}.dtype={dtype}",), {name: dtype})
    for turn, (dtype, names) in enumerate(by_dtype.items()):
        if takes_any_dtype(spec):
            name = names[turn % len(names)]
            yield _Alternative((f"{name}.dtype={dtype}",), {name: dtype})
        elif len(names) > 1:
            labels = tuple(f"{name}.dtype={dtype}" for name in names)
            yield _Alternative(labels, dict.fromkeys(names, dtype))
    for name, output in spec.outputs.items():
        for dtype in output.alternatives:
            yield _Alternative((f"{name}.dtype={dtype}",), outputs={name: dtype})
    for name, attr in spec.attrs.items():
        values = {label(value): value for value in attr_values(attr)} if attr.added else {}
        for text, value in list(values.items())[1:]:
            yield _Alternative((f"{name}={text}",), attrs={name: value})


def _varied(base: Case, alternative: _Alternative) -> Case | None:
    """None if the spec rules it out, or it makes no other call than the base does."""
    entry = base.raw
    assert entry is not None
    inputs = dict(entry.inputs)
    for name, dtype in alternative.inputs.items():
        written = inputs.get(name, UNWRITTEN)
        picked = {"dtype": dtype} if dtype else {}
        if isinstance(written, list):
            inputs[name] = [each.model_copy(update=picked) for each in written]
        else:
            inputs[name] = written.model_copy(update=picked)
    for name, _ in replaced_inputs(base.spec, alternative.attrs):
        inputs.pop(name, None)
    labels = [base.name.removeprefix("edge")[1:-1], *alternative.labels]
    changes = {
        "name": f"edge[{','.join(filter(None, labels))}]",
        "inputs": inputs,
        "dtypes": entry.dtypes or (list(base.dtypes) if _has_added_dtypes(base.spec) else None),
        "outputs": {name: RawOutput(dtype=dtype) for name, dtype in alternative.outputs.items()},
        "attrs": entry.attrs | alternative.attrs,
        "tags": [*entry.tags, *["quick"] * takes_any_dtype(base.spec)],
    }
    with suppress(InvalidEntry):
        case = bind(base.spec, entry.model_copy(update=changes), exploring=True)
        if dtypes := _worthwhile(case, base):
            changes["dtypes"] = dtypes
            return bind(base.spec, entry.model_copy(update=changes), exploring=True)
    return None


def _has_added_dtypes(spec: Spec) -> bool:
    return any(each.added_dtypes for each in spec.inputs.values())


def _worthwhile(case: Case, base: Case) -> list[str]:
    """A float32 tensor among others goes with the half types: nobody pairs it with float64."""
    before, after = _tensor_dtypes(base), _tensor_dtypes(case)
    picked = {dtype for key, dtype in after.items() if dtype != before.get(key, T)} - {T}
    if not picked:
        return list(case.dtypes)
    others = [dtype for dtype in case.dtypes if picked != {dtype}]
    if takes_any_dtype(case.spec):
        return others if case.attrs == base.attrs else list(case.dtypes)
    is_float = not picked.isdisjoint(FLOATS)
    return [dtype for dtype in others if dtype != "float64" or not is_float] or (
        others if set(case.dtypes) == set(case.spec.dtypes) else []
    )


def _tensor_dtypes(case: Case) -> dict[str, str]:
    outputs = {f"output {key}": case.output_dtype(key, T) for key in case.constraints}
    return {key: case.input_dtype(key, T) for key in case.input_infos} | outputs
