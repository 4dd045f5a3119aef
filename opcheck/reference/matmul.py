"""The matrix product, alone and with something added to it."""

from opcheck.tensors.ragged import Array


def matmul(a: Array, b: Array, out_dtype: str | None = None) -> Array:
    """out[..., m, n] = sum over k of a[..., m, k] * b[..., k, n]; leading axes broadcast."""
    return a @ b


def linear(x: Array, weight: Array, bias: Array | None) -> Array:
    """out[..., n] = sum over k of x[..., k] * weight[n, k], plus bias[n]."""
    out = x @ weight.T
    return out if bias is None else out + bias


def addmm(x: Array, mat1: Array, mat2: Array, beta: float, alpha: float) -> Array:
    """beta * x + alpha * mat1 @ mat2. With a beta of 0, x is not read."""
    product = alpha * (mat1 @ mat2)
    return product + beta * x if beta else product


def baddbmm(x: Array, batch1: Array, batch2: Array, beta: float, alpha: float) -> Array:
    return addmm(x, batch1, batch2, beta, alpha)
