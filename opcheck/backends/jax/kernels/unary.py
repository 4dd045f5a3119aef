"""Functions of each element of one tensor."""

from collections.abc import Callable

from jax import Array, lax, nn
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel

Unary = Callable[[Array], Array]

_OF_ANY_DTYPE = "abs bitwise_not ceil floor isinf isnan logical_not round trunc"
_OF_REALS = """
acos acosh asin asinh atan atanh cos cosh exp expm1 log log10 log1p log2 reciprocal sin sinh sqrt
tan tanh
"""


def _as_it_is(function: Unary) -> Unary:
    return lambda x: function(x)


def _on_floats(function: Unary) -> Unary:
    """JAX would take an int64 to float64."""
    return lambda x: function(x if jnp.issubdtype(x.dtype, jnp.floating) else x.astype("float32"))


for _name in _OF_ANY_DTYPE.split():
    kernel(_name, calls=f"jnp.{_name}")(_as_it_is(getattr(jnp, _name)))
for _name in _OF_REALS.split():
    kernel(_name, calls=f"jnp.{_name}")(_on_floats(getattr(jnp, _name)))
kernel("neg", calls="jnp.negative")(_as_it_is(jnp.negative))
kernel("relu", calls="nn.relu")(_as_it_is(nn.relu))
kernel("erf", calls="lax.erf")(_on_floats(lax.erf))
kernel("rsqrt", calls="lax.rsqrt")(_on_floats(lax.rsqrt))
kernel("sigmoid", calls="nn.sigmoid")(_on_floats(nn.sigmoid))


@kernel("sign", calls="jnp.sign")
def sign(x: Array) -> Array:
    return x if x.dtype == bool else jnp.sign(x)


@kernel("leaky_relu", calls="nn.leaky_relu")
def leaky_relu(x: Array, negative_slope: float) -> Array:
    return nn.leaky_relu(x, negative_slope)


@kernel("elu", calls="nn.elu")
def elu(x: Array, alpha: float, scale: float) -> Array:
    return scale * nn.elu(x, alpha)


@kernel("softplus", calls="nn.softplus")
def softplus(x: Array, beta: float, threshold: float) -> Array:
    return jnp.where(beta * x > threshold, x, nn.softplus(beta * x) / beta)


@kernel("hardtanh", calls="jnp.clip")
def hardtanh(x: Array, min_val: float, max_val: float) -> Array:
    return jnp.clip(x, *(jnp.asarray(bound).astype(x.dtype) for bound in (min_val, max_val)))
