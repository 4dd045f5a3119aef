"""Activations that multiply x by a gate between 0 and 1."""

from jax import Array, nn

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require_shape, widened


@kernel("gelu", calls="nn.gelu")
def gelu(x: Array, approximate: bool) -> Array:
    return nn.gelu(x, approximate)


@kernel("silu", calls="nn.silu")
def silu(x: Array) -> Array:
    return nn.silu(x)


@kernel("swiglu", calls="nn.silu")
def swiglu(gate: Array, up: Array) -> Array:
    require_shape("up", up, *gate.shape)
    return (nn.silu(widened(gate)) * widened(up)).astype(gate.dtype)
