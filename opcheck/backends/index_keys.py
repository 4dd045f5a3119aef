"""The keys that NumPy and JAX put between brackets, for the calls of the indexing ops."""

from collections.abc import Sequence
from typing import Any

import numpy as np

Key = tuple[Any, ...]


def elements(index: Any, axis: int) -> Key:
    """As gather and scatter name them. It is for an x with at least one axis."""
    shape = index.shape or (1,)
    key = list(np.indices(shape, sparse=True))
    key[axis] = index.reshape(shape)
    return tuple(key)


def slices(x: Any, index: Any, axis: int) -> Key:
    """As index_select names them. It is for an x with at least one axis."""
    return (*[slice(None)] * (axis % max(x.ndim, 1)), index.reshape(-1))


def listed(indices: Sequence[Any], axes: Sequence[int] | None) -> Key:
    key, taken = [], 0
    for axis, each in zip(axes or range(len(indices)), indices, strict=True):
        key += [*[slice(None)] * (axis - taken), each]
        taken = axis + (each.ndim if each.dtype == bool else 1)
    return tuple(key)
