"""Faults of MaxPool and ConvTranspose."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, dropped_nan
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


def pool_loses_nan(x: Array, outputs: Tensors, dtype: str) -> Effects:
    """
    run(22, "y = MaxPool<kernel_shape=[1, 2]>(x)", x=[[[[1, nan]]]])  # 1; right: NaN
    """
    yield from dropped_nan(x, outputs, dtype)
    if "indices" in outputs:
        yield Wrong("indices", np.isnan(x).any(axis=tuple(range(2, x.ndim)), keepdims=True))


def window_of_infinities(x: Array, dtype: str) -> Effects:
    """
    run(22, "y = MaxPool<kernel_shape=[1, 2]>(x)", x=[[[[-inf, -inf]]]])  # -3.4e38; right: -inf
    """
    if np.isneginf(x).any():
        yield Wrong("out", values=-FLOATS[dtype].largest, want=-np.inf)


for _kind in ("1d", "2d", "3d", "2d_with_indices", "3d_with_indices"):
    known_fault(
        f"max_pool{_kind}",
        reason="MaxPool passes over a NaN",
        checks=["output"],
        kind="convention",
        evidence="ONNX does not say what a NaN does, and its own reference passes over it too.",
    )(pool_loses_nan)
    known_fault(
        f"max_pool{_kind}",
        reason="MaxPool gives the lowest finite number for a window of -inf",
        checks=["output"],
        evidence="ONNX's own reference gives -inf.",
    )(window_of_infinities)


def output_padding_beyond_the_stride(stride: list[int], output_padding: list[int]) -> bool:
    """
    nodes = "y = ConvTranspose<dilations=[2], output_padding=[1]>(x, w)"
    run(11, nodes, x=[[[1]]], w=[[[1]]])  # InvalidArgument; right: 1, 0
    """
    return any(extra >= step for extra, step in zip(output_padding, stride, strict=True))


for _rank in (1, 2, 3):
    known_fault(
        f"conv_transpose{_rank}d",
        reason="ConvTranspose refuses an output padding that is below only the dilation",
        statuses=["error"],
        message="may be too large for stride",
        evidence="ONNX asks that it be less than the stride or the dilation.",
    )(output_padding_beyond_the_stride)
