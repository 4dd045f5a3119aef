"""The kernels of `embedding_bag` and `embedding`."""

from typing import Any

from jax import Array
from jax import numpy as jnp

from opcheck import Ragged
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_ragged, screen_indices, widened
from opcheck.backends.jax.kernels.segments import pooled
from opcheck.tensors.ragged import values_of


def _rows_exist(weight: Any, indices: Any, **_: Any) -> None:
    screen_indices(values_of(indices), len(weight))


@kernel("embedding", calls="jnp.take", screen=_rows_exist)
def embedding(weight: Array, indices: Array) -> Array:
    return jnp.take(weight, indices, axis=0)


@kernel("embedding_bag", calls="jnp.take, ops.segment_sum, ops.segment_max", screen=_rows_exist)
def embedding_bag(weight: Array, indices: Ragged[Array], mode: str) -> Array:
    require_ragged("indices", indices)
    rows = jnp.take(widened(weight), indices.values, axis=0)
    return pooled(Ragged(rows, indices.offsets), mode, 0).astype(weight.dtype)
