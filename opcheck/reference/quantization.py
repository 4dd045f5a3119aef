"""Symmetric quantization of a matrix, with one scale for each block of its elements."""

import numpy as np

from opcheck.tensors.dtypes import FLOATS, range_of
from opcheck.tensors.ragged import Array


def spread(scales: Array, block: tuple[int, int], shape: tuple[int, ...]) -> Array:
    """The scale of each element of a matrix of this shape."""
    return scales[np.arange(shape[0]) // block[0]][:, np.arange(shape[1]) // block[1]]


def _block(shape: tuple[int, ...], scaling: str, size: int) -> tuple[int, int]:
    rows, columns = shape
    blocks = {
        "tensor": (rows, columns),
        "row": (1, columns),
        "group": (1, size),
        "block": (size, size),
    }
    return blocks[scaling]


def _amax(x: Array, block: tuple[int, int]) -> Array:
    amax = np.abs(x)
    for axis, size in enumerate(block):
        amax = np.maximum.reduceat(amax, np.arange(0, x.shape[axis], size), axis)
    return amax


def quantize(
    x: Array,
    static_scale: Array | None,
    quant_dtype: str,
    scale_dtype: str,
    scaling: str,
    block_size: int,
) -> tuple[Array, Array]:
    """x / scale within the range of quant_dtype, before it is rounded; and scale."""
    block, (qmin, qmax) = _block(x.shape, scaling, block_size), range_of(quant_dtype)
    amax = _amax(x, block)
    if static_scale is not None:
        scale = static_scale
    elif scale_dtype == "float32":
        scale = np.where(amax == 0, 1, amax / qmax)
    else:
        scale = 2 ** np.maximum(np.floor(np.log2(amax)) - np.floor(np.log2(qmax)), -127)
    return np.clip(x / spread(scale, block, x.shape), qmin, qmax), scale


def wrong_scales(got: Array, want: Array, x: Array, scaling: str, block_size: int) -> str:
    """Frameworks give a block of zeros a scale of 0, of 1 or of an epsilon. Says what is wrong."""
    is_free = _amax(x, _block(x.shape, scaling, block_size)) == 0
    is_close = np.abs(got - want) <= 4 * FLOATS["float32"].roundoff * want
    is_wrong = ~np.where(is_free, np.isfinite(got) & (got >= 0), is_close)
    for at in map(tuple, np.argwhere(is_wrong).tolist()):
        wanted = "a finite scale for its zeros" if is_free[at] else f"{want[at]:.9g}"
        wrong = f"{is_wrong.sum()} of {is_wrong.size} are wrong"
        return f"{wrong}; at {list(at)} it is {got[at]:.9g}, want {wanted}"
    return ""


def dequantize(q: Array, scale: Array, scaling: str, block_size: int, **_: str) -> Array:
    """q * scale."""
    return q * spread(scale, _block(q.shape, scaling, block_size), q.shape)
