"""Distances, by torch's cdist and pdist. Neither has the half types."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("cdist")
def cdist(x: Tensor, y: Tensor, p: float) -> Tensor:
    return torch.cdist(x, y, p)


@kernel("pdist")
def pdist(x: Tensor, p: float) -> Tensor:
    return torch.pdist(x, p)
