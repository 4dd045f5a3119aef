"""Layer, RMS and group normalisation."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


def _beside(x: Tensor, parameter: Tensor | None) -> Tensor | None:
    """torch takes float32 parameters with a half type, but not with float64."""
    return parameter.double() if parameter is not None and x.dtype == torch.float64 else parameter


@kernel("layer_norm", mixed=True)
def layer_norm(x: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float) -> Tensor:
    return functional.layer_norm(x, x.shape[-1:], _beside(x, weight), _beside(x, bias), eps)


@kernel("rms_norm", mixed=True)
def rms_norm(x: Tensor, weight: Tensor | None, eps: float) -> Tensor:
    return functional.rms_norm(x, [x.shape[-1]], _beside(x, weight), eps)


@kernel("group_norm", mixed=True)
def group_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    # Not functional.group_norm, which refuses a single image whose groups hold one element each.
    return torch.group_norm(x, groups, _beside(x, weight), _beside(x, bias), eps)
