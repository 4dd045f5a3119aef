"""A matrix product with one matrix per sequence."""

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require, require_ragged


@kernel("grouped_matmul")
def grouped_matmul(x: Ragged[Tensor], weight: Tensor) -> Ragged[Tensor]:
    # torch's grouped_mm has no float64, and takes only rows that are a multiple of 16 bytes long.
    require_ragged("x", x)
    require(len(weight) == len(x.lengths[0]), "weight must have one matrix per sequence")
    products = map(torch.mm, x.sequences(), weight.unbind())
    return Ragged(torch.cat([weight.new_empty((0, weight.shape[2])), *products]), x.offsets)
