"""The kernel of `isin`."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("isin")
def isin(x: Tensor, test_elements: Tensor, invert: bool) -> Tensor:
    return torch.isin(x, test_elements, invert=invert)
