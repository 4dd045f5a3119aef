"""The kernels of `log_softmax`, `logsumexp` and `softmax`."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("logsumexp")
def logsumexp(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.logsumexp(x, axis, keepdims)


@kernel("softmax")
def softmax(x: Tensor, axis: int) -> Tensor:
    return torch.softmax(x, axis)


@kernel("log_softmax")
def log_softmax(x: Tensor, axis: int) -> Tensor:
    return torch.log_softmax(x, axis)
