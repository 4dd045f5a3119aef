"""Layer and group normalisation by `nn.standardize`, in both its algorithms, and RMS."""

from functools import partial

from jax import Array, lax, nn
from jax import numpy as jnp

from opcheck.backends.jax.kernels import kernel
from opcheck.backends.jax.kernels.arguments import require, require_shape, widened


def _affine(out: Array, weight: Array | None, bias: Array | None, axis: int) -> Array:
    require_shape("weight", weight, out.shape[axis])
    require_shape("bias", bias, out.shape[axis])
    shape = out.shape[axis], *[1] * (-1 - axis)
    if weight is not None:
        out = out * widened(weight).reshape(shape)
    return out if bias is None else out + widened(bias).reshape(shape)


def layer_norm(
    algorithm: str, x: Array, weight: Array | None, bias: Array | None, eps: float
) -> Array:
    out = nn.standardize(widened(x), -1, epsilon=eps, algorithm=algorithm)
    return _affine(out, weight, bias, -1).astype(x.dtype)


def group_norm(
    algorithm: str, x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
) -> Array:
    batch, channels, height, width = x.shape
    require(groups >= 1 and channels % groups == 0, "groups must divide the channels")
    grouped = widened(x).reshape(batch, groups, channels // groups * height * width)
    out = nn.standardize(grouped, -1, epsilon=eps, algorithm=algorithm)
    return _affine(out.reshape(x.shape), weight, bias, -3).astype(x.dtype)


for _algorithm in ("fast", "stable"):
    kernel("layer_norm", calls="nn.standardize", form=_algorithm)(partial(layer_norm, _algorithm))
    kernel("group_norm", calls="nn.standardize", form=_algorithm)(partial(group_norm, _algorithm))


@kernel("rms_norm", calls="lax.rsqrt")
def rms_norm(x: Array, weight: Array | None, eps: float) -> Array:
    wide = widened(x)
    out = wide * lax.rsqrt(jnp.square(wide).mean(-1, keepdims=True) + eps)
    return _affine(out, weight, None, -1).astype(x.dtype)
