"""Layer, RMS, group and batch normalisation."""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


def _beside(x: Tensor, parameter: Tensor | None) -> Tensor | None:
    """torch takes float32 parameters with a half type, but not with float64."""
    return parameter.double() if parameter is not None and x.dtype == torch.float64 else parameter


@kernel("layer_norm", mixed=True)
def layer_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, eps: float, normalized_rank: int = 1
) -> Tensor:
    shape = x.shape[-normalized_rank:]
    return functional.layer_norm(x, shape, _beside(x, weight), _beside(x, bias), eps)


@kernel("rms_norm", mixed=True)
def rms_norm(x: Tensor, weight: Tensor | None, eps: float, normalized_rank: int = 1) -> Tensor:
    return functional.rms_norm(x, list(x.shape[-normalized_rank:]), _beside(x, weight), eps)


@kernel("group_norm", mixed=True)
def group_norm(
    x: Tensor, weight: Tensor | None, bias: Tensor | None, groups: int, eps: float
) -> Tensor:
    # Not functional.group_norm, which refuses a single image whose groups hold one element each.
    return torch.group_norm(x, groups, _beside(x, weight), _beside(x, bias), eps)


@kernel("batch_norm", mixed=True)
def batch_norm(
    x: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
) -> Tensor:
    # Not functional.batch_norm, which refuses an eps of 0 and one element for each channel.
    statistics = running_mean, running_var
    use_cudnn = torch.backends.cudnn.enabled
    return torch.batch_norm(x, weight, bias, *statistics, training, momentum, eps, use_cudnn)
