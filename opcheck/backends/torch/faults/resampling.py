"""Faults of torch's grid_sample."""

from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View


@known_fault(
    "grid_sampler_2d",
    reason="grid_sample keeps positions and weights in the half type, and may read other elements",
    dtypes=["float16", "bfloat16"],
)
def rounded_positions(
    x: Array,
    grid: Array,
    interpolation_mode: str,
    align_corners: bool,
    cotangents: Tensors,
    dtype: str,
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
    if interpolation_mode == "bicubic" and cotangents:  # its slopes cancel from terms of up to 15
        terms = 15 * np.abs(x).max(initial=0) * np.abs(cotangents["out"]).sum(1)[..., None] * sizes
        yield Wrong("grad grid", error=FLOATS[dtype].roundoff * terms)
    if sizes.max() > FLOATS[dtype].largest:
        yield Wrong("out", values=np.nan)
    yield Workaround(dtype="float64")


def far_elements(x: Array, grid: Array, views: dict[str, View]) -> bool:
    """
    x = torch.empty(2**31 + 513, dtype=torch.half)
    x = x.as_strided([1, 1, 3, 1], [1, 1, 2**30 + 256, 1])
    grid = torch.ones(1, 1, 1, 2).half()
    functional.grid_sample(x.fill_(1), grid, align_corners=True)  # SIGSEGV, or old memory; right: 1
    """
    shapes = {"x": x.shape, "grid": grid.shape}
    return any(view.span(shapes[name]) > 2**31 for name, view in views.items())


def far_elements_misread(x: Array, grid: Array, views: dict[str, View]) -> Effects:
    if far_elements(x, grid, views):
        yield from (Wrong("out"), Wrong("grad"), Workaround())


_FAR: dict[str, Any] = {
    "reason": "in a half type, grid_sample takes offsets in 32 bits, which wrap around",
    "dtypes": ["float16", "bfloat16"],
}
known_fault("grid_sampler_2d", statuses=["crash"], message="SIGSEGV", **_FAR)(far_elements)
known_fault("grid_sampler_2d", **_FAR)(far_elements_misread)
