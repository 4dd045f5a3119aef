"""The kernels of `log_softmax`, `logsumexp` and `softmax`."""

from jax import Array, nn

from opcheck.backends.jax.kernels import kernel


@kernel("logsumexp", calls="nn.logsumexp")
def logsumexp(x: Array, axis: int, keepdims: bool) -> Array:
    return nn.logsumexp(x, axis, keepdims=keepdims)


@kernel("softmax", calls="nn.softmax")
def softmax(x: Array, axis: int) -> Array:
    return nn.softmax(x, axis)


@kernel("log_softmax", calls="nn.log_softmax")
def log_softmax(x: Array, axis: int) -> Array:
    return nn.log_softmax(x, axis)
