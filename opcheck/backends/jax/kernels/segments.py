"""Ops over packed sequences, by the segment reductions of `jax.ops` and `jnp.repeat`."""

from typing import Any

from jax import Array, lax, ops
from jax import numpy as jnp

from opcheck import Ragged, Unsupported
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require, require_ragged, widened
from opcheck.tensors.ragged import values_of


def _spread(rows: Array, like: Ragged[Array]) -> Array:
    """Row n, once for each row of sequence n."""
    return jnp.repeat(rows, like.lengths[-1], 0, total_repeat_length=len(like.values))


def _reduced(reduce: Any, values: Array, like: Ragged[Array]) -> Array:
    count = len(like.lengths[-1])
    return reduce(values, _spread(jnp.arange(count), like), count, indices_are_sorted=True)


def pooled(x: Ragged[Array], pool: str, pad_value: float) -> Array:
    lengths = x.lengths[-1].reshape(-1, *[1] * (x.values.ndim - 1))
    if pool in ("first", "last"):
        raise Unsupported(f"jax.ops has no segment_{pool}")
    if pool in ("mean", "sqrt"):
        total = _reduced(ops.segment_sum, widened(x.values), x)
        count = jnp.maximum(lengths, 1).astype(total.dtype)
        out = (total / (count if pool == "mean" else jnp.sqrt(count))).astype(x.values.dtype)
    else:
        require(pool in ("sum", "max"), f"there is no pool {pool!r}")
        out = _reduced(ops.segment_sum if pool == "sum" else ops.segment_max, x.values, x)
    return jnp.where(lengths > 0, out, pad_value)


@kernel("sequence_pool")
def sequence_pool(x: Ragged[Array], pool: str, pad_value: float) -> Array | Ragged[Array]:
    require_ragged("x", x, 1, 2)
    out, outer = pooled(x, pool, pad_value), x.offsets[:-1]
    return Ragged(out, outer) if outer else out


@kernel("sequence_softmax")
def sequence_softmax(x: Ragged[Array]) -> Ragged[Array]:
    require_ragged("x", x, 1, 2)
    require(x.values.shape[1:] in ((), (1,)), "x must have one number in each row")
    wide = widened(x.values)
    powers = jnp.exp(wide - _spread(_reduced(ops.segment_max, lax.stop_gradient(wide), x), x))
    out = powers / _spread(_reduced(ops.segment_sum, powers, x), x)
    return Ragged(out.astype(x.values.dtype), x.offsets)


@kernel("sequence_expand_as")
def sequence_expand_as(x: Array | Ragged[Array], y: Ragged[Array]) -> Ragged[Array]:
    require_ragged("y", y)
    rows: Array = values_of(x)
    require(rows.ndim >= 2, "x must have at least two axes")
    require(len(rows) == len(y.lengths[0]), "x must have one row per sequence of y")
    return Ragged(_spread(rows, y), y.offsets)
