"""Matrix products of quantized operands: dequantize, then multiply."""

from opcheck.reference.quantization import spread
from opcheck.tensors.ragged import Array

_MIDDLE = {"uint4": 8, "uint8": 128, "int4": 0, "int8": 0}


def scaled_matmul(
    a: Array,
    b: Array,
    scale_a: Array,
    scale_b: Array,
    bias: Array | None,
    scaling: str,
    block_size: int,
) -> Array:
    """(a * its scales) @ (b * its scales) + bias."""
    if scaling == "block":
        scale_a = spread(scale_a, (1, block_size), a.shape)
        scale_b = spread(scale_b, (block_size, block_size), b.shape)
    out = (a * scale_a) @ (b * scale_b)
    return out if bias is None else out + bias


def quantized_matmul(
    x: Array,
    weight: Array,
    scales: Array,
    zero_points: Array | None,
    bias: Array | None,
    weight_dtype: str,
    group_size: int | None,
) -> Array:
    """x @ ((weight - zero_points) * scales)^T + bias."""
    group = (1, group_size or weight.shape[1])
    zero = (
        _MIDDLE[weight_dtype] if zero_points is None else spread(zero_points, group, weight.shape)
    )
    out = x @ ((weight.astype(float) - zero) * spread(scales, group, weight.shape)).T
    return out if bias is None else out + bias
