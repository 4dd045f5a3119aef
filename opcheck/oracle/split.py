"""Finds an axis along which an op treats its rows separately, by trying the reference on a few."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice, product

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.oracle.reference import BrokenReference, Reference
from opcheck.tensors.dtypes import is_float, widen
from opcheck.tensors.ragged import Array, Ragged, Tensor, values_of

_LEAST_ROWS = 6
_BLOCK = 2**18  # elements
_MOST_GUESSES = 8  # per axis, at which of the other inputs are split with it


@dataclass(frozen=True)
class Split:
    """Row r of each output depends on row r of the `inputs`, and on all of any other input."""

    rows: int
    inputs: dict[str, int]  # the axis of each, by key
    outputs: dict[str, int]
    output_shapes: dict[str, Tensor]  # arrays of the whole outputs' shapes, which take no memory


def take(
    tensors: Mapping[str, Tensor], axes: Mapping[str, int], rows: slice | list[int]
) -> dict[str, Array]:
    """These rows of the tensors that have an axis, and the others whole."""
    return {
        key: values_of(tensor)[(*[slice(None)] * axes[key], rows) if key in axes else ...]
        for key, tensor in tensors.items()
    }


def find_split(
    reference: Reference, inputs: Mapping[str, Tensor], key: str, shared: float = np.inf
) -> Split | None:
    """One that divides the input `key`, and leaves at most `shared` elements undivided."""
    if any(isinstance(tensor, Ragged) for tensor in inputs.values()):
        return None
    arrays = {name: values_of(tensor) for name, tensor in inputs.items()}
    for axis, rows in enumerate(arrays[key].shape):
        for axes in islice(_guesses(arrays, key, axis), _MOST_GUESSES * (rows >= _LEAST_ROWS)):
            is_worthwhile = sum(x.size for name, x in arrays.items() if name not in axes) <= shared
            split = _try(reference, arrays, axes, rows) if is_worthwhile else None
            if split and _gives_every_row(reference, arrays, split):
                return split
    return None


def _gives_every_row(reference: Reference, arrays: Mapping[str, Array], split: Split) -> bool:
    """Where values decide an output's size, as a mask does, a few rows may each give one by chance.

    A spec shows that by leaving the size open. If it has no shape at all, every row is tried.
    """
    constraints = reference.case.constraints
    shapes = [(it.shape, axis) for key, axis in split.outputs.items() for it in constraints[key]]
    if all(shape is not None for shape, _ in shapes):
        return not any(shape and None in shape[axis : axis + 1] for shape, axis in shapes)
    total = sum(arrays[key].size for key in split.inputs)
    shared = sum(x.size for x in arrays.values()) - total
    step = min(max(1, split.rows * max(_BLOCK, shared) // max(1, total)), split.rows // 3)
    for rows in (slice(start, start + step) for start in range(0, split.rows, step)):
        try:
            found = reference({k: widen(x) for k, x in take(arrays, split.inputs, rows).items()})
        except BrokenReference:
            return False
        wanted = take(split.output_shapes, split.outputs, rows)
        if any(values_of(found[key]).shape != y.shape for key, y in wanted.items()):
            return False
    return True


def _guesses(arrays: Mapping[str, Array], key: str, axis: int) -> Iterator[dict[str, int]]:
    rows = arrays[key].shape[axis]
    options = [
        [axis] if name == key else [*(a for a, size in enumerate(x.shape) if size == rows), None]
        for name, x in arrays.items()
    ]
    for axes in product(*options):
        yield {name: a for name, a in zip(arrays, axes, strict=True) if a is not None}


def _try(
    reference: Reference, arrays: Mapping[str, Array], axes: dict[str, int], rows: int
) -> Split | None:
    """Five rows together must give what three and two of them give apart."""
    five = take(arrays, axes, [0, 1, 2, rows - 2, rows - 1])
    wide = {key: widen(values) for key, values in five.items()}
    parts = slice(0, 3), slice(3, 5)
    # With rows of unequal size, a maximum over all of them shows too.
    for halved in (None, *parts):
        probe = wide | {key: wide[key].copy() for key in axes}
        for key, view in take(probe, axes, halved).items() if halved else ():
            if key in axes and is_float(view):
                view /= 2
        try:
            joint = reference(probe)
            first, last = (reference(take(probe, axes, part)) for part in parts)
        except BrokenReference:
            return None
        found = {key: _joining_axis(joint[key], first[key], last[key]) for key in joint}
        if -1 in found.values():
            return None
    shapes: dict[str, Tensor] = {}
    for key, axis in found.items():
        y = values_of(joint[key])
        shape = (*y.shape[:axis], rows, *y.shape[axis + 1 :])
        shapes[key] = np.broadcast_to(np.zeros((), y.dtype), shape)
    return Split(rows, axes, found, shapes)


def _joining_axis(joint: Tensor, first: Tensor, last: Tensor) -> int:
    """-1 if there is none."""
    if isinstance(joint, Ragged) or isinstance(first, Ragged) or isinstance(last, Ragged):
        return -1
    for axis in range(joint.ndim):
        shapes = [(*joint.shape[:axis], n, *joint.shape[axis + 1 :]) for n in (5, 3, 2)]
        if [joint.shape, first.shape, last.shape] == shapes:
            return axis if agree(joint, np.concatenate([first, last], axis)) else -1
    return -1


def agree(a: Array, b: Array) -> bool:
    """Whether two results of the reference differ by no more than the order of a sum."""
    if a.dtype.kind != "f":
        return np.array_equal(a, b)
    slack = 1e-12 * np.abs(finite(a)).max(initial=0)
    with np.errstate(all="ignore"):
        is_close = bool((np.abs(a - b) <= slack).all())
    return is_close or np.allclose(a, b, 0, slack, equal_nan=True)
