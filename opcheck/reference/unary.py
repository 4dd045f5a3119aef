"""Functions of each element of one tensor."""

import math
from collections.abc import Callable

import numpy as np

from opcheck.reference import activations
from opcheck.tensors.ragged import Array

Unary = Callable[[Array], Array]


def _real(function: Unary) -> Unary:
    """NumPy would compute in a narrow float for a narrow integer."""
    return lambda x: function(x.astype(float))


def _rounding(function: Unary) -> Unary:
    """A float64 would lose the last bits of an int64."""
    return lambda x: function(x) if x.dtype.kind == "f" else x


acos, acosh, cos, cosh = map(_real, (np.arccos, np.arccosh, np.cos, np.cosh))
asin, asinh, sin, sinh = map(_real, (np.arcsin, np.arcsinh, np.sin, np.sinh))
atan, atanh, tan, tanh = map(_real, (np.arctan, np.arctanh, np.tan, np.tanh))
log, log2, log10, log1p = map(_real, (np.log, np.log2, np.log10, np.log1p))
exp, expm1, sqrt = map(_real, (np.exp, np.expm1, np.sqrt))
sigmoid = _real(activations.sigmoid)
ceil, floor = _rounding(np.ceil), _rounding(np.floor)
trunc, rint = _rounding(np.trunc), _rounding(np.rint)


def erf(x: Array) -> Array:
    return np.fromiter(map(math.erf, x.ravel().tolist()), float).reshape(x.shape)


def reciprocal(x: Array) -> Array:
    return 1 / x


def rsqrt(x: Array) -> Array:
    return 1 / sqrt(x)


def absolute(x: Array) -> Array:
    return np.abs(x)


def neg(x: Array) -> Array:
    return -x


def sign(x: Array) -> Array:
    return x if x.dtype == bool else np.sign(x)


def relu(x: Array) -> Array:
    return np.maximum(x, 0)


def leaky_relu(x: Array, negative_slope: float) -> Array:
    return np.where(x > 0, x, negative_slope * x)


def elu(x: Array, alpha: float, scale: float, input_scale: float) -> Array:
    return scale * np.where(x > 0, x, alpha * np.expm1(input_scale * x))


def softplus(x: Array, beta: float, threshold: float) -> Array:
    return np.where(beta * x > threshold, x, np.logaddexp(beta * x, 0) / beta)


def hardtanh(x: Array, min_val: float, max_val: float) -> Array:
    if x.dtype.kind == "f":
        return np.clip(x, min_val, max_val)
    return np.clip(x, int(min_val), int(max_val))


def isnan(x: Array) -> Array:
    return np.isnan(x)


def isinf(x: Array) -> Array:
    return np.isinf(x)


def logical_not(x: Array) -> Array:
    return np.asarray(x == 0)


def bitwise_not(x: Array) -> Array:
    return ~x
