"""Rotary position embedding."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_shape, widened


@kernel("rope")
def rope(x: Tensor, cos: Tensor, sin: Tensor, interleaved: bool) -> Tensor:
    positions, width = x.shape[-2:]
    require(width % 2 == 0, "the last axis of x must be even")
    require_shape("cos", cos, positions, width // 2)
    require_shape("sin", sin, positions, width // 2)
    pairs, axis = ((width // 2, 2), -1) if interleaved else ((2, width // 2), -2)
    a, b = widened(x).unflatten(-1, pairs).unbind(axis)
    cos, sin = widened(cos), widened(sin)
    return torch.stack((a * cos - b * sin, a * sin + b * cos), axis).flatten(-2).to(x.dtype)
