"""Pooling and repeating over packed sequences, by `jax.ops` and `jnp.repeat`."""

from typing import Any

from jax import Array, ops
from jax import numpy as jnp

from opcheck import Ragged, Unsupported
from opcheck.backends.jax.kernels.arguments import require, widened


def spread(rows: Array, like: Ragged[Array]) -> Array:
    """Row n, once for each row of sequence n."""
    return jnp.repeat(rows, like.lengths[-1], 0, total_repeat_length=len(like.values))


def reduced(reduce: Any, values: Array, like: Ragged[Array]) -> Array:
    count = len(like.lengths[-1])
    return reduce(values, spread(jnp.arange(count), like), count, indices_are_sorted=True)


def pooled(x: Ragged[Array], pool: str, pad_value: float) -> Array:
    lengths = x.lengths[-1].reshape(-1, *[1] * (x.values.ndim - 1))
    if pool in ("first", "last"):
        raise Unsupported(f"jax.ops has no segment_{pool}")
    if pool in ("mean", "sqrt"):
        total = reduced(ops.segment_sum, widened(x.values), x)
        count = jnp.maximum(lengths, 1).astype(total.dtype)
        out = (total / (count if pool == "mean" else jnp.sqrt(count))).astype(x.values.dtype)
    else:
        require(pool in ("sum", "max"), f"there is no pool {pool!r}")
        out = reduced(ops.segment_sum if pool == "sum" else ops.segment_max, x.values, x)
    return jnp.where(lengths > 0, out, pad_value)
