"""Conversion by `Tensor.to`. torch has none for 4-bit values, which travel in wider tensors."""

import math

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel

# The least size that rounds beyond the largest value, and what it becomes without saturation.
_OVERFLOW = {"float8_e4m3fn": (464 + 2**-15, math.nan), "float8_e5m2": (61440, math.inf)}


def to_float4(x: Tensor) -> Tensor:
    """The nearest e2m1 values, in float32. They are 0.5 apart below 2, 1 below 4, and then 2."""
    x = x.float().nan_to_num().clamp(-6, 6)
    step = 0.5 + 0.5 * (x.abs() > 2) + (x.abs() > 4)
    return (x / step).round() * step


@kernel("cast", mixed=True)
def cast(x: Tensor, to: str, saturate: bool | None) -> Tensor:
    if to == "float4_e2m1fn":
        return to_float4(x)
    if to == "int4":
        return (((x.long() & 15) ^ 8) - 8).to(torch.int8)
    if to == "uint4":
        return (x.long() & 15).to(torch.uint8)
    dtype = getattr(torch, to)
    if saturate is not None and to in _OVERFLOW:
        (limit, beyond), largest, x = _OVERFLOW[to], torch.finfo(dtype).max, x.float()
        within = x.clamp(-largest, largest)
        x = within if saturate else within.where(x.abs() < limit, x * beyond)
    return x.to(dtype, copy=True)
