"""The matrix product."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("matmul", mixed=True)
def matmul(a: Tensor, b: Tensor, out_dtype: str | None = None) -> Tensor:
    if out_dtype is None:
        return torch.matmul(a, b)
    # torch.mm has an `out_dtype` only on CUDA, and torch.matmul has none.
    dtype = getattr(torch, out_dtype)
    wide = torch.promote_types(a.dtype, dtype)
    return torch.matmul(a.to(wide), b.to(wide)).to(dtype)
