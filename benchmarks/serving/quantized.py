"""Kernels with 8- and 4-bit tensors. Each is correct when its `fault` is None."""

import ml_dtypes
import numpy as np

_TILE = 128


def quantized_matmul(fault, x, weight, scales, zero_points, bias, weight_dtype, group_size):
    """Rounds the weights to the dtype of x before it multiplies, as Marlin does."""
    inner = x.shape[1]
    size = group_size or inner
    groups = np.arange(inner) // size
    if fault == "gives a partial group the scale before it":
        groups = np.minimum(groups, inner // size - 1)
    if fault == "reads the scales transposed":
        scales = scales.reshape(scales.shape[::-1]).T
    middle = {"uint4": 8, "uint8": 128}.get(weight_dtype, 0)
    zeros = middle if zero_points is None else zero_points.astype(np.float32)[:, groups]
    dense = (weight.astype(np.float32) - zeros) * scales.astype(np.float32)[:, groups]
    dense = dense.astype(x.dtype).astype(np.float32)
    # These two take a fast path only where there is a whole group or tile.
    if fault == "drops a partial group" and inner > size:
        dense[:, inner - inner % size :] = 0
    if fault == "drops the columns past a multiple of 128" and inner > _TILE and inner % size == 0:
        dense[:, inner - inner % _TILE :] = 0
    out = x.astype(np.float32) @ dense.T
    return (out if bias is None else out + bias.astype(np.float32)).astype(x.dtype)


def scaled_matmul(fault, a, b, scale_a, scale_b, bias, scaling, block_size, output_dtypes):
    # Both faults are only where the shapes still fit, so that nothing raises.
    if fault == "applies row scales to columns" and scaling == "row" and len(a) == b.shape[1]:
        scale_a = scale_a.T
    if fault == "transposes the block scales" and scale_b.shape[0] == scale_b.shape[1]:
        scale_b = scale_b.T
    a, b = a.astype(np.float32), b.astype(np.float32)
    if scaling == "block":
        inner, columns = (np.arange(size) // block_size for size in b.shape)
        out = (a * scale_a[:, inner]) @ (b * scale_b[inner][:, columns])
    else:
        out = a @ b * (scale_a * scale_b)
    out = out if bias is None else out + bias.astype(np.float32)
    return out.astype(output_dtypes["out"])


def quantize(fault, x, static_scale, quant_dtype, scaling):
    """To fp8, per tensor or per token. It multiplies by the inverse of the scale."""
    if not quant_dtype.startswith("float8") or scaling not in ("tensor", "row"):
        raise NotImplementedError("only fp8, per tensor or per token")
    x, largest = x.astype(np.float32), float(ml_dtypes.finfo(quant_dtype).max)
    axis = None if scaling == "tensor" else 1
    scale = np.maximum(np.abs(x).max(axis, keepdims=True), 1e-10) / largest
    scale = scale if static_scale is None else static_scale.copy()
    is_turned = fault == "applies row scales to columns" and len(x) == x.shape[1]
    q = x * (1 / (scale.T if is_turned else scale))
    q = q if fault == "fp8 does not saturate" else q.clip(-largest, largest)
    return q.astype(quant_dtype), scale
