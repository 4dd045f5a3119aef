"""Layer, RMS and group normalisation."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


@kernel("layer_norm")
def layer_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], weight, bias, eps)


@kernel("rms_norm")
def rms_norm(x: Tensor, weight: Tensor | None, eps: float) -> Tensor:
    return functional.rms_norm(x, [x.shape[-1]], weight, eps)


@kernel("group_norm")
def group_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    # Not functional.group_norm, which refuses a single image whose groups hold one element each.
    return torch.group_norm(x, groups, weight, bias, eps)
