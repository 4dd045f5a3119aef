"""Faults of torch's convolutions and pools."""

from collections.abc import Collection
from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import (
    SEEN_WITH_AMX,
    SEEN_WITH_FP16,
    SEEN_WITHOUT_AMX,
    known_fault,
)
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View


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


def _filter_size(weight: Array, attrs: dict[str, Any], axis: int) -> int:
    return (weight.shape[axis] - 1) * attrs["dilation"][axis] + 1


def _image_size(x: Array, weight: Array, attrs: dict[str, Any], axis: int) -> int:
    """Along an axis that is counted from the end. A transposed convolution's is its output's."""
    if "output_padding" not in attrs:
        return x.shape[axis]
    size = (x.shape[axis] - 1) * attrs["stride"][axis] + _filter_size(weight, attrs, axis)
    return size - 2 * attrs["padding"][axis] + attrs["output_padding"][axis]


def _is_narrow(x: Array, weight: Array, attrs: dict[str, Any]) -> bool:
    return bool(attrs["padding"][-1] and _image_size(x, weight, attrs, -1) < attrs["stride"][-1])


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


def one_column(x: Array, weight: Array, outputs: Tensors, **attrs: Any) -> Effects:
    """In a transposed convolution, it is the gradient of x that is such a convolution.

    x, weight = torch.ones(1, 1, 17, 2).bfloat16(), torch.ones(17, 1, 1, 2).bfloat16()
    out = functional.conv2d(x.cumsum(2), weight, stride=(1, 2))
    out[0, 0, :3, 0]  # 2, 6, 10; right: 2, 4, 6
    """
    is_transposed = "output_padding" in attrs
    width = (x if is_transposed else outputs["out"]).shape[-1]
    if width == 1 and attrs["stride"][-1] > 1 and weight.shape[-1] > 1:
        yield Wrong("grad x" if is_transposed else "out")
        yield Workaround(dtype="float64")


def dilated_single_tap(x: Array, weight: Array, **attrs: Any) -> bool:
    """
    x, weight = torch.ones(2, 4, 3, 2).half(), torch.ones(4, 4, 1, 1).half()
    functional.conv2d(x, weight, None, (1, 3), (0, 1), (1, 3))  # SIGSEGV
    """
    return weight.shape[-1] == 1 and attrs["dilation"][-1] > 1 and _is_narrow(x, weight, attrs)


def thin_volume(x: Array, weight: Array, **attrs: Any) -> Effects:
    """
    weight = torch.ones(17, 17, 4, 2, 2, dtype=torch.bfloat16, requires_grad=True)
    x = torch.ones(1, 17, 1, 4, 4, dtype=torch.bfloat16)
    functional.conv3d(x, weight, padding=(2, 0, 0)).sum().backward()
    weight.grad[0, 0, :, 0, 0]  # 0, 0, 9, 0; right: 0, 9, 9, 0
    """
    for axis in (-3, -2):
        is_thin = _image_size(x, weight, attrs, axis) < _filter_size(weight, attrs, axis)
        if is_thin and attrs["padding"][axis]:
            yield Wrong("grad weight")
            yield Workaround(dtype="float64")
            return


_NARROW: dict[str, Any] = {
    "reason": "oneDNN's weight gradient overruns a padded image that is narrower than the stride",
    "dtypes": ["bfloat16"],
    "corrupts": True,
}
for _op in (f"conv{kind}{rank}d" for kind in ("", "_transpose") for rank in (1, 2, 3)):
    known_fault(_op, **_NARROW)(narrow_image)
    known_fault(_op, statuses=["crash"], message="SIGSEGV", **_NARROW)(narrow_image_crashes)
    known_fault(
        _op,
        reason="oneDNN's float16 convolution crashes on a dilated filter of width 1 "
        "that sees only padding",
        seen=SEEN_WITH_FP16,
        dtypes=["float16"],
        statuses=["crash"],
        message="SIGSEGV",
    )(dilated_single_tap)
for _op in ("conv2d", "conv3d", "conv_transpose2d", "conv_transpose3d"):
    known_fault(
        _op,
        reason="oneDNN's bfloat16 convolution reads the wrong rows where a stride leaves "
        "one column of output",
        seen=SEEN_WITH_AMX,
        dtypes=["bfloat16"],
    )(one_column)
for _op in ("conv3d", "conv_transpose3d"):
    known_fault(
        _op,
        reason="oneDNN's weight gradient overruns a padded volume whose depth or height is less "
        "than the filter's",
        seen=SEEN_WITHOUT_AMX,
        dtypes=["bfloat16"],
        corrupts=True,
    )(thin_volume)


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


@known_fault(
    "max_pool3d_with_indices",
    reason="channels-last max_pool3d gives a window of -inf an index from another window",
)
def index_of_minus_infinity(x: Array, outputs: Tensors, views: dict[str, View]) -> Effects:
    """
    x = torch.full([1, 2, 2, 1, 2], -torch.inf).contiguous(memory_format=torch.channels_last_3d)
    functional.max_pool3d(x, (1, 1, 2), return_indices=True)[1][0, 0]  # 0, 0; right: 0, 2
    """
    if "x" in views and views["x"].strides[1] == 1 and np.isneginf(x).any():
        yield Wrong("indices", np.isneginf(outputs["out"]))
        yield Workaround()
