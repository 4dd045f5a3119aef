"""The functions that an expression may call."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from opcheck.expr import advanced_indexing, shape_functions
from opcheck.tensors.promotion import kind, result_type
from opcheck.tensors.ragged import Array

PLAIN = frozenset({int, float, bool})  # arithmetic on these needs no NumPy


class TensorLike:
    """What an expression can see of an input."""

    is_written: bool  # its values are not generated

    @property
    def dtype(self) -> str:
        """`T` stands for the dtype under test."""
        raise TypeError("no dtype is known here")

    @property
    def shape(self) -> tuple[int, ...]:
        raise NotImplementedError

    def written_shape(self, default: tuple[int, ...]) -> tuple[int, ...]:
        """While shapes are worked out, `default` stands for one that the case leaves open."""
        return self.shape

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        raise NotImplementedError

    @property
    def values(self) -> Array:
        raise NotImplementedError


def _input(tensor: object) -> TensorLike:
    if not isinstance(tensor, TensorLike):
        raise TypeError("it needs one tensor, which the case supplies")
    return tensor


def _lengths(tensor: object, level: int = -1) -> Array:
    offsets = _input(tensor).offsets
    if not -len(offsets) <= level < len(offsets):
        raise IndexError(f"there is no LoD level {level}")
    bounds = np.array(offsets[level], dtype=np.int64)
    return bounds[1:] - bounds[:-1]


def _along(values: Any, tensor: object, axis: int) -> Array:
    """One value for each position on an axis, spread over the tensor's shape."""
    shape = _input(tensor).shape
    vector = np.ravel(values.values if isinstance(values, TensorLike) else values)
    axis = shape_functions.axis_in(len(shape), axis)
    return np.broadcast_to(vector.reshape(-1, *[1] * (len(shape) - axis - 1)), shape)


def _index(tensor: object, axis: int) -> Array:
    return _along(np.arange(_input(tensor).shape[axis]), tensor, axis)


def _extreme(of_plain: Callable[..., Any], of_arrays: np.ufunc) -> Callable[..., Any]:
    """Of one list: its extreme, or 0 if it is empty. Of several arguments: element by element."""

    def extreme(first: Any, *others: Any) -> Any:
        if not others:
            return of_arrays.reduce(first, axis=None).item() if np.size(first) else 0
        if type(first) in PLAIN and PLAIN.issuperset(map(type, others)):
            return of_plain(first, *others)
        return reduce(of_arrays, others, first)

    return extreme


def _elements(items: Any) -> list[Any]:
    if (array := np.ravel(items)).dtype.kind not in "biuf":
        raise TypeError("arithmetic needs numbers")
    return array.tolist()


def _product(items: Any) -> Any:
    # In floats first: the exact product of many integers could fill the memory.
    factors = _elements(items)
    rough = math.prod(map(float, factors))
    return math.prod(factors) if 0 < abs(rough) < math.inf else 0 if 0 in factors else rough


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "all": lambda items: bool(np.all(items)),
    "any": lambda items: bool(np.any(items)),
    "broadcast": shape_functions.broadcast,
    "broadcasts_to": shape_functions.broadcasts_to,
    "ceil": math.ceil,
    "floor": math.floor,
    "gcd": math.gcd,
    "inserted": shape_functions.inserted,
    "kind": kind,
    "lcm": math.lcm,
    "len": len,
    "max": _extreme(max, np.maximum),
    "min": _extreme(min, np.minimum),
    "padded": shape_functions.padded,
    "permuted": shape_functions.permuted,
    "prod": _product,
    "reduced": shape_functions.reduced,
    "replaced": shape_functions.replaced,
    "result_type": result_type,
    "sliced": shape_functions.sliced,
    "sqrt": math.sqrt,
    "squeezed": shape_functions.squeezed,
    "sum": lambda items: sum(_elements(items)),
    "valid_axes": shape_functions.valid_axes,
}
# These take an input itself, where the others take its elements.
TENSOR_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "along": _along,
    "dtype": lambda tensor: _input(tensor).dtype,
    "given": lambda value: value is not None,
    "index": _index,
    "indexed": advanced_indexing.indexed,
    "lengths": _lengths,
    "levels": lambda tensor: len(_input(tensor).offsets),
    "rank": lambda tensor: len(_input(tensor).shape),
    "shape": lambda tensor: _input(tensor).shape,
    "sizes": lambda tensors, axis: tuple(_input(each).shape[axis] for each in tensors),
    "valid_indices": advanced_indexing.valid_indices,
    "written_shape": lambda tensor, default: _input(tensor).written_shape(default),
}
