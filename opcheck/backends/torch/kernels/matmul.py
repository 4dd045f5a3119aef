"""The matrix product."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("matmul")
def matmul(a: Tensor, b: Tensor) -> Tensor:
    return torch.matmul(a, b)
