"""Ops along one axis: reductions, the running sum, top-k and softmax."""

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


@kernel("logsumexp")
def logsumexp(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.logsumexp(x, axis, keepdims)


@kernel("cumsum")
def cumsum(x: Tensor, axis: int) -> Tensor:
    return torch.cumsum(x, axis)


@kernel("softmax")
def softmax(x: Tensor, axis: int) -> Tensor:
    return torch.softmax(x, axis)


@kernel("log_softmax")
def log_softmax(x: Tensor, axis: int) -> Tensor:
    return torch.log_softmax(x, axis)


@kernel("topk")
def topk(x: Tensor, k: int) -> tuple[Tensor, Tensor]:
    values, indices = torch.topk(x, k)
    return values, indices
