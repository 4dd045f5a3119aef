"""Faults of torch's grid_sample."""

import math
from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View


def far_elements(x: Array, grid: Array, views: dict[str, View]) -> bool:
    """The offsets within one channel of x count, and those along one row of the grid.

    x = torch.empty(2**31 + 513, dtype=torch.half)
    x = x.as_strided([1, 1, 3, 1], [1, 1, 2**30 + 256, 1])
    grid = torch.ones(1, 1, 1, 2).half()
    functional.grid_sample(x.fill_(1), grid, align_corners=True)  # SIGSEGV, or old memory; right: 1
    """
    spans = [math.prod(x.shape[2:])]
    if "x" in views:
        spans += [View(views["x"].strides[2:]).span(x.shape[2:])]
    if "grid" in views:
        spans += [View(views["grid"].strides[2:3]).span(grid.shape[2:3])]
    return max(spans) > 2**15


def far_elements_misread(x: Array, grid: Array, views: dict[str, View]) -> Effects:
    """
    x = torch.arange(2.0).view(2, 1, 1, 1).repeat(1, 1, 256, 256).half()[1:]
    functional.grid_sample(x, torch.ones(1, 1, 1, 2).half(), align_corners=True)  # 0; right: 1
    """
    if far_elements(x, grid, views):
        yield from (Wrong("out"), Wrong("grad"), Workaround(dtype="float64"))


_FAR: dict[str, Any] = {
    "reason": "in a half type, grid_sample takes offsets in 16 bits, which wrap around",
    "dtypes": ["float16", "bfloat16"],
    "corrupts": True,
}
known_fault("grid_sampler_2d", **_FAR)(far_elements_misread)
known_fault("grid_sampler_2d", statuses=["crash"], message="SIGSEGV|SIGABRT", **_FAR)(far_elements)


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


@known_fault(
    "grid_sampler_2d",
    reason="the gradient of grid adds up the channels in the half type, and loses terms",
    dtypes=["float16", "bfloat16"],
    checks=["grad"],
)
def many_channels(x: Array, cotangents: Tensors, dtype: str) -> Effects:
    """
    x = torch.tensor([0.0, 1]).repeat(1, 1000, 1, 1).bfloat16()
    grid = torch.zeros(1, 1, 1, 2, dtype=torch.bfloat16, requires_grad=True)
    functional.grid_sample(x, grid, align_corners=True).sum().backward()
    grid.grad[..., 0]  # 128; right: 500
    """
    if x.shape[1] * FLOATS[dtype].roundoff > 1:
        terms = np.abs(x).max() * np.abs(cotangents["out"]).sum(1)[..., None] * x.shape[:1:-1]
        yield Wrong("grad grid", error=terms)
        yield Workaround(dtype="float64")
