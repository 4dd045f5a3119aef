"""Faults of MaxPool."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "max_pool2d", reason="MaxPool passes over a NaN", seen=SEEN, checks=["output"], message=LOST_NAN
)
def pool_loses_nan(x: Array) -> bool:
    """
    run(22, "y = MaxPool<kernel_shape=[1, 2]>(x)", x=[[[[1, nan]]]])  # 1; right: NaN
    """
    return bool(np.isnan(x).any())


@known_fault(
    "max_pool2d",
    reason="MaxPool gives the lowest finite number for a window of -inf",
    seen=SEEN,
    checks=["output"],
    message=r"got +-(3\.40|1\.79|6\.55|6550)\S* +want +-inf",
)
def window_of_infinities(x: Array) -> bool:
    """
    run(22, "y = MaxPool<kernel_shape=[1, 2]>(x)", x=[[[[-inf, -inf]]]])  # -3.4e38; right: -inf
    """
    return bool(np.isneginf(x).any())
