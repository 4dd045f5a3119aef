"""The matrix product, alone and with something added to it."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


@kernel("matmul", mixed=True)
def matmul(a: Tensor, b: Tensor, out_dtype: str | None = None) -> Tensor:
    if out_dtype is None:
        return torch.matmul(a, b)
    # torch.mm has an `out_dtype` only on CUDA, and torch.matmul has none.
    dtype = getattr(torch, out_dtype)
    wide = torch.promote_types(a.dtype, dtype)
    return torch.matmul(a.to(wide), b.to(wide)).to(dtype)


@kernel("linear")
def linear(x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    return functional.linear(x, weight, bias)


@kernel("addmm")
def addmm(x: Tensor, mat1: Tensor, mat2: Tensor, beta: float, alpha: float) -> Tensor:
    return torch.addmm(x, mat1, mat2, beta=beta, alpha=alpha)


@kernel("baddbmm")
def baddbmm(x: Tensor, batch1: Tensor, batch2: Tensor, beta: float, alpha: float) -> Tensor:
    return torch.baddbmm(x, batch1, batch2, beta=beta, alpha=alpha)
