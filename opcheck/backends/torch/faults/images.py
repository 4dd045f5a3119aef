"""Faults of torch's convolutions and pools."""

from collections.abc import Collection
from typing import Any

import numpy as np

from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "conv2d",
    reason="oneDNN's bfloat16 convolution over an odd number of channels can turn inf into NaN",
    dtypes=["bfloat16"],
    checks=["output"],
)
def infinity_at_an_odd_depth(x: Array, weight: Array) -> Effects:
    """
    x, weight = torch.tensor([[[[1, torch.inf]]]]).bfloat16(), torch.ones(1, 1, 1, 2).bfloat16()
    functional.conv2d(x, weight)  # NaN; inf under torch.backends.mkldnn.flags(enabled=False)
    """
    if weight.shape[1] % 2 == 1 and not np.isfinite(x).all():
        yield Wrong("out", values=np.nan)
        yield Workaround(dtype="float64")


def _is_narrow(x: Array, weight: Array, attrs: dict[str, Any]) -> bool:
    """The image is narrower than the stride. For a transposed convolution, that is its output."""
    stride, padding, width = attrs["stride"][-1], attrs["padding"][-1], x.shape[-1]
    if "output_padding" in attrs:
        width = (width - 1) * stride - 2 * padding + weight.shape[-1] + attrs["output_padding"][-1]
    return bool(padding and width < stride)


def narrow_image(x: Array, weight: Array, **attrs: Any) -> Effects:
    """
    weight = torch.ones(17, 17, 2, 2, dtype=torch.bfloat16, requires_grad=True)
    x = torch.ones(1, 17, 2, 1, dtype=torch.bfloat16)
    functional.conv2d(x, weight, None, (1, 2), (0, 1)).sum().backward()
    weight.grad[..., 0]  # old memory, or SIGSEGV; right: 0
    """
    if _is_narrow(x, weight, attrs):
        yield Wrong("grad weight")
        yield Workaround(dtype="float64")


def narrow_image_crashes(x: Array, weight: Array, wrt: Collection[str], **attrs: Any) -> bool:
    """
    weight = torch.ones(17, 17, 2, 2, dtype=torch.bfloat16, requires_grad=True)
    x = torch.ones(1, 17, 2, 1, dtype=torch.bfloat16)
    functional.conv2d(x, weight, None, (1, 2), (0, 1)).sum().backward()
    weight.grad[..., 0]  # old memory, or SIGSEGV; right: 0
    """
    return "weight" in wrt and _is_narrow(x, weight, attrs)


_NARROW: dict[str, Any] = {
    "reason": "oneDNN's weight gradient overruns a padded image that is narrower than the stride",
    "dtypes": ["bfloat16"],
    "corrupts": True,
}
for _op in (f"conv{kind}{rank}d" for kind in ("", "_transpose") for rank in (1, 2, 3)):
    known_fault(_op, **_NARROW)(narrow_image)
    known_fault(_op, statuses=["crash"], message="SIGSEGV", **_NARROW)(narrow_image_crashes)


@known_fault(
    "adaptive_avg_pool3d",
    reason="adaptive_avg_pool3d adds up a window in the half type, so large windows lose terms",
    checks=["output"],
    dtypes=["float16", "bfloat16"],
)
def large_windows(x: Array, output_size: list[int], dtype: str) -> Effects:
    """The mean of a whole volume takes another path, and is right.

    x = torch.ones(1, 1, 1, 2, 3000, dtype=torch.bfloat16)
    functional.adaptive_avg_pool3d(x, (1, 2, 1))  # 0.085; right: 1
    """
    if x.size and output_size != [1, 1, 1]:
        terms, largest = np.prod(np.divide(x.shape[2:], output_size) + 1), np.abs(x).max()
        yield Wrong("out", error=min(terms * FLOATS[dtype].roundoff, 1) * largest)
        if terms * largest > FLOATS[dtype].largest:
            yield from (Wrong("out", values=each) for each in (np.inf, -np.inf, np.nan))
        yield Workaround(dtype="float64")
