"""Known faults in the indexing ops. All come from a scatter that adds in the half type."""

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.index_keys import elements, listed, slices
from opcheck.backends.jax.faults import known_fault
from opcheck.backends.jax.faults.embedding import HALF_ACCUMULATOR
from opcheck.backends.scatter_effects import half_gather_gradient, half_scatter
from opcheck.faults import Effects
from opcheck.tensors.dtypes import cast, widen
from opcheck.tensors.ragged import Array

Axes = list[int] | None


@known_fault("index", checks=["grad"], **HALF_ACCUMULATOR)
def element_taken_often(
    x: Array, indices: list[Array], axes: Axes, cotangents: Tensors, dtype: str
) -> Effects:
    """
    jax.grad(lambda x: x[jnp.zeros(4096, int)].sum())(jnp.ones(1, jnp.bfloat16))  # 256; right: 4096
    """
    yield from half_gather_gradient(x, listed(indices, axes), cotangents, dtype)


@known_fault("index_select", checks=["grad"], **HALF_ACCUMULATOR)
def slice_taken_often(
    x: Array, index: Array, axis: int, cotangents: Tensors, dtype: str
) -> Effects:
    """
    total = lambda x: jnp.take(x, jnp.zeros(4096, int), 1).sum()
    jax.grad(total)(jnp.ones((1, 1), jnp.bfloat16))  # 256; right: 4096
    """
    yield from half_gather_gradient(x, slices(x, index, axis), cotangents, dtype)


@known_fault("gather", checks=["grad"], **HALF_ACCUMULATOR)
def gathered_often(x: Array, index: Array, axis: int, cotangents: Tensors, dtype: str) -> Effects:
    """
    total = lambda x: x[jnp.zeros((1, 1), int), jnp.zeros((1, 4096), int)].sum()
    jax.grad(total)(jnp.ones((1, 1), jnp.bfloat16))  # 256; right: 4096
    """
    yield from half_gather_gradient(x, elements(index, axis), cotangents, dtype)


@known_fault("index_put", checks=["output"], **HALF_ACCUMULATOR)
def element_added_to_often(
    x: Array, indices: list[Array], values: Array, axes: Axes, accumulate: bool, dtype: str
) -> Effects:
    """
    jnp.zeros(1, jnp.bfloat16).at[jnp.zeros(4096, int)].add(1)  # 256; right: 4096
    """
    if accumulate:
        yield from half_scatter("out", x, listed(indices, axes), values, dtype)


@known_fault("index_add", checks=["output"], **HALF_ACCUMULATOR)
def slice_added_to_often(
    x: Array, index: Array, source: Array, axis: int, alpha: float, dtype: str
) -> Effects:
    """
    jnp.zeros((1, 1), jnp.bfloat16).at[:, jnp.zeros(4096, int)].add(1)  # 256; right: 4096
    """
    terms = widen(cast(np.array(alpha), dtype)) * source
    yield from half_scatter("out", x, slices(x, index, axis), terms, dtype)


@known_fault("scatter_add", checks=["output"], **HALF_ACCUMULATOR)
def scattered_often(x: Array, index: Array, src: Array, axis: int, dtype: str) -> Effects:
    """
    places = jnp.zeros((1, 1), int), jnp.zeros((1, 4096), int)
    jnp.zeros((1, 1), jnp.bfloat16).at[places].add(1)  # 256; right: 4096
    """
    terms = src[tuple(map(slice, index.shape))]
    yield from half_scatter("out", x, elements(index, axis), terms, dtype)
