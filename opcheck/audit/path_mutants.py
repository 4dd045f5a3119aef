"""Mutants that are wrong only on a code path which the shape of a call selects."""

import hashlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import permutations
from typing import Any

import numpy as np
import yaml

from opcheck.audit.mutants import Mutant, Run, Tensors
from opcheck.cases.case import Case
from opcheck.generate.axes import Axis, OpAxes
from opcheck.generate.series import shape_cases
from opcheck.generate.sized_case import SizedCase
from opcheck.scan.minimize import CaseText
from opcheck.spec.spec import Dim, Spec
from opcheck.tensors.ragged import map_values

_TILE, _VECTOR = 16, 8
_Path = tuple[str, Callable[[Case], bool]]


def path_mutants(spec: Spec) -> Iterator[tuple[Mutant, Callable[[Case], bool], Case]]:
    """Each with the test for its path, and a generated case that takes the path."""
    generated = [case for case in shape_cases(spec, with_invalid=False) if not case.is_deep]
    generated.sort(key=lambda case: case.elements)
    for words, takes in _paths(OpAxes(spec, {})):
        if case := next(filter(takes, generated), None):
            yield Mutant("shape", f"the result is all zeros if {words}", _zeros), takes, case


def case_text(case: Case) -> CaseText:
    """A generated case as a file. It holds sizes and no values, since they would be too many."""
    assert isinstance(case, SizedCase)
    name = f"audit_{hashlib.sha256(case.id.encode()).hexdigest()[:8]}"
    entry = case.written | {"name": name, "tags": [tag for tag in case.tags if tag != "edge"]}
    data = {"op": case.spec.op, "cases": [entry]}
    text = "# Found by opcheck audit: no other case has such sizes.\n"
    text += yaml.safe_dump(data, sort_keys=False, default_flow_style=None, width=96)
    return CaseText(f"{case.spec.op}_{name}.yaml", text, case)


def _zeros(run: Run, inputs: Tensors, constants: dict[str, Any]) -> Tensors:
    return {key: map_values(np.zeros_like, each) for key, each in run(inputs, constants).items()}


def _paths(axes: OpAxes) -> Iterator[_Path]:
    largest = {axis: _largest(axes.spec, axis) for axis in axes.all}
    for axis in axes.all:
        for limit in axis.limits:
            if limit < largest[axis]:
                yield (
                    f"{_words(axes, axis)} is over {limit:,}",
                    partial(_is_over, axes, axis, limit),
                )
    for tiled, tailed in permutations([a for a in axes.all if largest[a] >= _TILE][:3], 2):
        words = f"{_words(axes, tiled)} is a multiple of {_TILE} and {_words(axes, tailed)}"
        yield f"{words} is odd and over {_VECTOR}", partial(_has_tail, axes, tiled, tailed)


def _largest(spec: Spec, axis: Axis) -> float:
    """A spec that gives no model sizes is taken at its word: its ranges are all that matters."""
    if any(dim.model for dim in spec.dims.values()):
        return np.inf
    if axis.is_length or axis.counts_sequences:
        return 0
    ends = spec.dims.get(axis.name, Dim()).range
    return ends[1] if ends else np.inf


def _words(axes: OpAxes, axis: Axis) -> str:
    if axis.is_length:
        return f"the longest sequence of `{axis.name}`"
    return f"axis {axes.place(axis)} of `{axis.name}`" if axes.place(axis) else f"`{axis.name}`"


def _is_over(axes: OpAxes, axis: Axis, limit: int, case: Case) -> bool:
    return axes.size_in(case, axis) > limit


def _has_tail(axes: OpAxes, tiled: Axis, tailed: Axis, case: Case) -> bool:
    whole, odd = axes.size_in(case, tiled), axes.size_in(case, tailed)
    return whole >= _TILE and whole % _TILE == 0 and odd > _VECTOR and odd % 2 == 1
