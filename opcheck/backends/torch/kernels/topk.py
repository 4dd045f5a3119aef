"""The largest or smallest elements along an axis."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("topk")
def topk(x: Tensor, k: int) -> tuple[Tensor, Tensor]:
    values, indices = torch.topk(x, k)
    return values, indices


@kernel("topk_along_axis")
def topk_along_axis(
    x: Tensor, k: int, axis: int, largest: bool, sorted: bool
) -> tuple[Tensor, ...]:
    return tuple(torch.topk(x, k, axis, largest, sorted))
