"""Arithmetic on two operands. JAX promotes dtypes by other rules, so these take no mixed case."""

from collections.abc import Callable
from typing import Any

from jax import Array
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel


def either(tensor: Array | None, scalar: float | None) -> Any:
    return scalar if tensor is None else tensor


def register_binary(*names: str) -> None:
    """For ops that are the function of `jax.numpy` with their name."""
    for name in names:
        kernel(name, calls=f"jnp.{name}")(binary(getattr(jnp, name)))


def binary(function: Callable[[Any, Any], Array]) -> Callable[..., Array]:
    def call(x: Array | None, y: Array | None, x_scalar: Any = None, y_scalar: Any = None) -> Array:
        return function(either(x, x_scalar), either(y, y_scalar))

    return call


register_binary("add", "pow", "remainder", "fmod", "floor_divide", "atan2", "maximum", "minimum")
kernel("sub", calls="jnp.subtract")(binary(jnp.subtract))


# JAX rounds a Python scalar to the dtype of the tensor, which these two ops rule out.
@kernel("mul", calls="jnp.multiply")
def mul(x: Array, y: Array) -> Array:
    return jnp.multiply(x, y)


@kernel("div", calls="jnp.divide")
def div(x: Array, y: Array) -> Array:
    return jnp.divide(x, y)
