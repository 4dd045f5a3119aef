"""The matrix product."""

from opcheck.tensors.ragged import Array


def matmul(a: Array, b: Array, out_dtype: str | None = None) -> Array:
    """out[..., m, n] = sum over k of a[..., m, k] * b[..., k, n]; leading axes broadcast."""
    return a @ b
