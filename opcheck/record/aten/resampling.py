"""Upsampling and grid sampling. torch splits the `vec` overloads into the ones here."""

from torch import Tensor

from opcheck.record.translation import Call, same, translates

for _kind in ("nearest1d", "nearest2d", "nearest3d", "linear1d", "bilinear2d", "trilinear3d"):
    same(f"upsample_{_kind}.default", scales="scales_w")


@translates("grid_sampler_2d")
def grid_sampler_2d(
    input: Tensor, grid: Tensor, interpolation_mode: int, padding_mode: int, align_corners: bool
) -> Call:
    return Call(
        "grid_sampler_2d",
        x=input,
        grid=grid,
        interpolation_mode=("bilinear", "nearest", "bicubic")[interpolation_mode],
        padding_mode=("zeros", "border", "reflection")[padding_mode],
        align_corners=align_corners,
    )
