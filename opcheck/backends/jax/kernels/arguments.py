"""Refusing calls that JAX cannot be asked, and the precision that composite kernels compute in."""

from typing import Any

from jax import Array
from jax import numpy as jnp

from opcheck import Ragged, Unsupported


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def require_shape(name: str, array: Array | None, *shape: int) -> None:
    if array is not None and array.shape != shape:
        raise ValueError(f"{name} must have shape {list(shape)}, not {list(array.shape)}")


def require_ragged(name: str, tensor: Any, *levels: int) -> None:
    """With one LoD level, or as many as one of `levels`."""
    if not isinstance(tensor, Ragged):
        raise TypeError(f"{name} must be ragged")
    require(len(tensor.offsets) in (levels or (1,)), f"{name} has {len(tensor.offsets)} LoD levels")


def screen_indices(indices: Any, count: int) -> None:
    if ((indices < 0) | (indices >= count)).any():
        raise Unsupported("an index out of range is valid in JAX: it wraps, or reads NaN")


def widened(array: Array) -> Array:
    """A kernel made of several ops computes in float32 at least, and rounds once at the end."""
    return array.astype(jnp.promote_types(array.dtype, jnp.float32))
