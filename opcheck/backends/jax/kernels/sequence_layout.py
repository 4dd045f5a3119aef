"""The kernel of `sequence_expand_as`."""

from jax import Array

from opcheck import Ragged
from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require, require_ragged
from opcheck.backends.jax.kernels.segments import spread
from opcheck.tensors.ragged import values_of


@kernel("sequence_expand_as", calls="jnp.repeat")
def sequence_expand_as(x: Array | Ragged[Array], y: Ragged[Array]) -> Ragged[Array]:
    require_ragged("y", y)
    rows: Array = values_of(x)
    require(rows.ndim >= 2, "x must have at least two axes")
    require(len(rows) == len(y.lengths[0]), "x must have one row per sequence of y")
    return Ragged(spread(rows, y), y.offsets)
