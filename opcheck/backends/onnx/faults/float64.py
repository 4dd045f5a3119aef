"""Faults of the kernels that ONNX Runtime has for float64 alone."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, ON_VALUES, SEEN, known_fault
from opcheck.tensors.ragged import Array

_NAN_STAYS_PUT = "float64 LogSoftmax gives positive numbers beside a NaN that does not come first"


@known_fault(
    "log_softmax",
    reason=_NAN_STAYS_PUT,
    seen=SEEN,
    checks=ON_VALUES,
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
    checks=ON_VALUES,
    dtypes=["float64"],
    message=LOST_NAN,
)
def logits_with_nan(logits: Array) -> bool:
    """
    nodes = "t = Constant<value_ints=[0]>() y = SoftmaxCrossEntropyLoss(x, t)"
    run(13, nodes, "float64", x=[[1, nan]])  # -46.05; right: NaN
    """
    return bool(np.isnan(logits).any())


def cancelling_sigmoid(**inputs: Array) -> bool:
    """
    run(24, "y = Swish(x)", "float64", x=[-35])  # -2.33e-14; right: -2.21e-14
    """
    z = inputs.get("gate", inputs.get("x"))
    # Below -38 the result is 0, which is close enough. `repeat` also sends smaller values.
    return z is not None and bool(((z > -55) & (z < -4)).any())


for _op in ("silu", "swiglu"):
    known_fault(
        _op,
        reason="float64 Sigmoid of a negative number is 1 - sigmoid(-x), which cancels",
        seen=SEEN,
        checks=ON_VALUES,
        dtypes=["float64"],
        message=r"error +\d\.\de-1[3-9]",
    )(cancelling_sigmoid)
