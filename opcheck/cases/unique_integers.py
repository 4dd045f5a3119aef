"""Draws integers of which no two are equal."""

import math
from typing import Any

import numpy as np

from opcheck.tensors.ragged import Array


def require_enough(count: Any, size: int) -> None:
    """Raises ValueError unless `size` different values can be drawn from `count`."""
    if np.ndim(count):
        raise ValueError("with `unique`, each end is one number; write those")
    if count < size:
        raise ValueError(f"`unique` needs {size} values, but this has {count:g}; widen it")


def distinct(rng: np.random.Generator, count: int, shape: tuple[int, ...]) -> Array:
    """From range(count). It uses only `rng.random`, whose stream every NumPy keeps."""
    size = math.prod(shape)
    if count <= 4 * size:
        return np.argsort(rng.random(count), kind="stable")[:size].reshape(shape)
    drawn = np.empty(0, np.int64)
    while drawn.size < size:
        drawn = np.concatenate([drawn, (count * rng.random(size)).astype(np.int64)])
        drawn = drawn[np.sort(np.unique(drawn, return_index=True)[1])]
    return drawn[:size].reshape(shape)


def overwrite_uniquely(values: Array, at: Any, new: Any, low: float, high: float) -> None:
    """Makes room for `values[at] = new`: an element that has that value gets the one it replaces.

    A value outside [low, high), such as -1 for a skipped slot, may repeat. Raises ValueError.
    """
    if not np.size(new) or not low <= (value := np.ravel(new)[0]) < high:
        return
    if np.size(new) > 1:
        raise ValueError(f"`set` repeats {value:g}; set one element, or write `unique: false`")
    values[values == value] = np.ravel(values[at])[0]
