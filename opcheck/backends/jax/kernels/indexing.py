"""Reading and writing the elements that indices or masks name."""

from typing import Any

import numpy as np
from jax import Array
from jax import numpy as jnp

from opcheck import Unsupported
from opcheck.backends.index_keys import elements, listed, slices
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import screen_indices

Axes = tuple[int, ...] | None


def _in_range(x: Any, index: Any, axis: int, **_: Any) -> None:
    screen_indices(index, x.shape[axis] if x.ndim else 1)


def _fitting(x: Any, index: Any, axis: int, **_: Any) -> None:
    _in_range(x, index, axis)
    for other, (size, limit) in enumerate(zip(index.shape, x.shape, strict=False)):
        if other != axis % x.ndim:
            screen_indices(np.arange(size), limit)


def _added(named: Any, terms: Array) -> Array:
    """JAX adds no booleans. Their sum is the larger one."""
    return named.max(terms) if terms.dtype == bool else named.add(terms)


def _used(src: Array, index: Array) -> Array:
    return src[tuple(map(slice, index.shape))]


@kernel("gather", calls="x[...]", screen=_fitting)
def gather(x: Array, index: Array, axis: int) -> Array:
    return jnp.atleast_1d(x)[elements(index, axis)].reshape(index.shape)


@kernel("scatter", calls="x.at[...].set", screen=_fitting)
def scatter(x: Array, index: Array, src: Array | None, axis: int, value: Any) -> Array:
    values = jnp.array(value).astype(x.dtype) if src is None else _used(src, index)
    return jnp.atleast_1d(x).at[elements(index, axis)].set(values).reshape(x.shape)


@kernel("scatter_add", calls="x.at[...].add", screen=_fitting)
def scatter_add(x: Array, index: Array, src: Array, axis: int) -> Array:
    return _added(jnp.atleast_1d(x).at[elements(index, axis)], _used(src, index)).reshape(x.shape)


@kernel("index_select", calls="jnp.take", screen=_in_range)
def index_select(x: Array, index: Array, axis: int) -> Array:
    return jnp.take(x, jnp.atleast_1d(index), axis) if x.ndim else x


@kernel("index_copy", calls="x.at[...].set", screen=_in_range)
def index_copy(x: Array, index: Array, source: Array, axis: int) -> Array:
    return jnp.atleast_1d(x).at[slices(x, index, axis)].set(source).reshape(x.shape)


@kernel("index_add", calls="x.at[...].add", screen=_in_range)
def index_add(x: Array, index: Array, source: Array, axis: int, alpha: float) -> Array:
    terms = jnp.array(alpha).astype(x.dtype) * source
    return _added(jnp.atleast_1d(x).at[slices(x, index, axis)], terms).reshape(x.shape)


def _integers_in_range(x: Any, indices: list[Any], axes: Axes, **_: Any) -> None:
    for axis, each in zip(axes or range(len(indices)), indices, strict=True):
        if each.dtype == bool:
            raise Unsupported("a jitted program cannot index by a mask")
        screen_indices(each + x.shape[axis], 2 * x.shape[axis])


@kernel("index", calls="x[...]", screen=_integers_in_range)
def index(x: Array, indices: list[Array], axes: Axes) -> Array:
    return x[listed(indices, axes)]


@kernel("index_put", calls="x.at[...].set, x.at[...].add", screen=_integers_in_range)
def index_put(x: Array, indices: list[Array], values: Array, axes: Axes, accumulate: bool) -> Array:
    named = x.at[listed(indices, axes)]
    return _added(named, values) if accumulate else named.set(values)


@kernel("masked_fill", calls="jnp.where")
def masked_fill(x: Array, mask: Array, fill: Array | None, value: Any) -> Array:
    return jnp.where(mask, jnp.array(value).astype(x.dtype) if fill is None else fill, x)
