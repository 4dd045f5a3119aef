"""Upsampling and grid sampling, by torch's own ops."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


def _upsample(op: str) -> Callable[..., Tensor]:
    # Not functional.interpolate, which takes either sizes or scales.
    function = getattr(torch.ops.aten, op).default

    def upsample(x: Tensor, output_size: list[int], **attrs: Any) -> Tensor:
        if x.ndim == 3:
            attrs["scales"] = attrs.pop("scales_w")
        return function(x, output_size, **attrs)

    return upsample


for _kind in ("nearest1d", "nearest2d", "nearest3d", "linear1d", "bilinear2d", "trilinear3d"):
    kernel(f"upsample_{_kind}")(_upsample(f"upsample_{_kind}"))


@kernel("grid_sampler_2d")
def grid_sampler_2d(
    x: Tensor, grid: Tensor, interpolation_mode: str, padding_mode: str, align_corners: bool
) -> Tensor:
    return functional.grid_sample(x, grid, interpolation_mode, padding_mode, align_corners)
