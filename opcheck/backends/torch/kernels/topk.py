"""The kernel of `topk`."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("topk")
def topk(x: Tensor, k: int) -> tuple[Tensor, Tensor]:
    values, indices = torch.topk(x, k)
    return values, indices
