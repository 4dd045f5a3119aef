"""Putting elements in order, and into bins."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("sort")
def sort(x: Tensor, axis: int, descending: bool, stable: bool) -> tuple[Tensor, ...]:
    return tuple(torch.sort(x, dim=axis, descending=descending, stable=stable))


@kernel("histc")
def histc(x: Tensor, bins: int, min: float, max: float) -> Tensor:
    if x.is_cpu and not x.is_floating_point():  # torch counts integers only on a GPU
        return torch.histc(x.double(), bins, min, max).to(x.dtype)
    return torch.histc(x, bins, min, max)
