"""Faults of the kernels that ONNX Runtime has for float64 alone."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.tensors.ragged import Array

_NAN_STAYS_PUT = "float64 LogSoftmax gives positive numbers beside a NaN that does not come first"


@known_fault(
    "log_softmax",
    reason=_NAN_STAYS_PUT,
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message=LOST_NAN,
)
def row_with_nan(x: Array) -> bool:
    """
    run(13, "y = LogSoftmax(x)", "float64", x=[1, nan])  # 46.05, NaN; right: NaN, NaN
    """
    return bool(np.isnan(x).any())


@known_fault(
    "cross_entropy",
    reason=_NAN_STAYS_PUT,
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message=LOST_NAN,
)
def logits_with_nan(logits: Array) -> bool:
    """
    nodes = "t = Constant<value_ints=[0]>() y = SoftmaxCrossEntropyLoss(x, t)"
    run(13, nodes, "float64", x=[[1, nan]])  # -46.05; right: NaN
    """
    return bool(np.isnan(logits).any())
