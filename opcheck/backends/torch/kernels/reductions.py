"""The kernels of `cumsum`, `reduce_max`, `reduce_mean`, `reduce_prod` and `reduce_sum`."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("reduce_sum")
def reduce_sum(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.sum(x, axis, keepdims)


@kernel("reduce_mean")
def reduce_mean(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.mean(x, axis, keepdims)


@kernel("reduce_max")
def reduce_max(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.amax(x, axis, keepdims)


@kernel("reduce_prod")
def reduce_prod(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.prod(x, axis, keepdims)


@kernel("cumsum")
def cumsum(x: Tensor, axis: int) -> Tensor:
    return torch.cumsum(x, axis)
