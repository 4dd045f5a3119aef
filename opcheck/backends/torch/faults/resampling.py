"""Faults of torch's grid_sample."""

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "grid_sampler_2d",
    reason="grid_sample computes positions in the half type, so a point can read other elements",
    dtypes=["float16", "bfloat16"],
)
def rounded_positions(
    x: Array, grid: Array, interpolation_mode: str, align_corners: bool, dtype: str
) -> Effects:
    """
    x = torch.arange(200.0).view(1, 1, 1, 200).bfloat16()
    grid = torch.tensor([[[[0.51, 0]]]]).bfloat16()
    functional.grid_sample(x, grid, "nearest", align_corners=False)  # 152; right: 151
    """
    sizes = np.array(x.shape[:1:-1])
    at = (grid + 1) / 2 * (sizes - 1) if align_corners else ((grid + 1) * sizes - 1) / 2
    drift = 2 * FLOATS[dtype].roundoff * (np.abs(at) + sizes)
    step = 0.5 if interpolation_mode == "nearest" else 0  # where it goes on to other elements
    may_cross = (np.floor(at + step - drift) != np.floor(at + step + drift)).any(-1)
    if interpolation_mode == "nearest":
        yield Wrong("out", may_cross[:, None])
        yield Wrong("grad x", may_cross.any(axis=(1, 2)).reshape(-1, 1, 1, 1))
    else:
        yield Wrong("grad grid", may_cross[..., None])
        slope = (2 if interpolation_mode == "bilinear" else 4) * np.abs(x).max(initial=0)
        yield Wrong("out", error=slope * drift.sum(-1)[:, None])
    if sizes.max() > FLOATS[dtype].largest:
        yield Wrong("out", values=np.nan)
    yield Workaround(dtype="float64")
