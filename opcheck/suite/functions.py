"""The functions that an expression may call."""

import math
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array


class Described:
    """What an expression can see of an input."""

    @property
    def shape(self) -> tuple[int, ...]:
        raise NotImplementedError

    @property
    def offsets(self) -> tuple[tuple[int, ...], ...]:
        raise NotImplementedError

    @property
    def values(self) -> Array:
        raise NotImplementedError


def _input(tensor: object) -> Described:
    if not isinstance(tensor, Described):
        raise TypeError("it needs an input that is given")
    return tensor


def _lengths(tensor: object, level: int = -1) -> Array:
    offsets = _input(tensor).offsets
    if not -len(offsets) <= level < len(offsets):
        raise IndexError(f"there is no LoD level {level}")
    return np.diff(np.array(offsets[level], dtype=np.int64))


def _extreme(pick: np.ufunc) -> Callable[..., Any]:
    """Of one list: its extreme, or 0 if it is empty. Of several arguments: element by element."""

    def extreme(first: Any, *others: Any) -> Any:
        if others:
            return reduce(pick, others, first)
        return pick.reduce(first, axis=None) if np.size(first) else 0

    return extreme


def _reduced(shape: tuple[int, ...], axis: int, keep: bool = False) -> tuple[int, ...]:
    axis = range(len(shape))[axis]
    return (*shape[:axis], *([1] if keep else []), *shape[axis + 1 :])


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "all": lambda items: bool(np.all(items)),
    "any": lambda items: bool(np.any(items)),
    "broadcast": np.broadcast_shapes,
    "ceil": math.ceil,
    "floor": math.floor,
    "len": len,
    "max": _extreme(np.maximum),
    "min": _extreme(np.minimum),
    "prod": lambda items: math.prod(np.ravel(items).tolist()),
    "reduced": _reduced,
    "sqrt": math.sqrt,
    "sum": lambda items: sum(np.ravel(items).tolist()),
}
TENSOR_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "given": lambda value: value is not None,
    "lengths": _lengths,
    "levels": lambda tensor: len(_input(tensor).offsets),
    "rank": lambda tensor: len(_input(tensor).shape),
    "shape": lambda tensor: _input(tensor).shape,
}
