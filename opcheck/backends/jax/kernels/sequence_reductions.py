"""The kernels of `sequence_pool` and `sequence_softmax`."""

from jax import Array, lax, ops
from jax import numpy as jnp

from opcheck import Ragged
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require, require_ragged, widened
from opcheck.backends.jax.kernels.segments import pooled, reduced, spread


@kernel("sequence_pool", calls="ops.segment_sum, ops.segment_max")
def sequence_pool(x: Ragged[Array], pool: str, pad_value: float) -> Array | Ragged[Array]:
    require_ragged("x", x, 1, 2)
    out, outer = pooled(x, pool, pad_value), x.offsets[:-1]
    return Ragged(out, outer) if outer else out


@kernel("sequence_softmax", calls="ops.segment_max, ops.segment_sum")
def sequence_softmax(x: Ragged[Array]) -> Ragged[Array]:
    require_ragged("x", x, 1, 2)
    require(x.values.shape[1:] in ((), (1,)), "x must have one number in each row")
    wide = widened(x.values)
    powers = jnp.exp(wide - spread(reduced(ops.segment_max, lax.stop_gradient(wide), x), x))
    out = powers / spread(reduced(ops.segment_sum, powers, x), x)
    return Ragged(out.astype(x.values.dtype), x.offsets)
