"""The kernel of `grouped_matmul`."""

from jax import Array, lax
from jax import numpy as jnp

from opcheck import Ragged
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_ragged


@kernel("grouped_matmul", calls="lax.ragged_dot")
def grouped_matmul(x: Ragged[Array], weight: Array) -> Ragged[Array]:
    require_ragged("x", x)
    return Ragged(lax.ragged_dot(x.values, weight, x.lengths[0].astype(jnp.int32)), x.offsets)
