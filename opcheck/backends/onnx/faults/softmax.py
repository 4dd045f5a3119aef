"""Known faults in `log_softmax` and `logsumexp`."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.tensors.ragged import Array

NAN_STAYS_PUT = "float64 LogSoftmax gives positive numbers beside a NaN that does not come first"


@known_fault(
    "log_softmax",
    reason=NAN_STAYS_PUT,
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
    "logsumexp",
    reason="ReduceLogSumExp underflows in a row that starts with -inf and lies far below 0",
    seen=SEEN,
    checks=["output"],
)
def leading_infinity(x: Array, axis: int, dtype: str) -> bool:
    """
    run(11, "y = ReduceLogSumExp<axes=[1]>(x)", x=[[-inf, -200], [0, 0]])
    # -inf, 0.693; right: -200, 0.693
    """
    vanishing = np.log(np.finfo("float64" if dtype == "float64" else "float32").tiny)
    rows = np.moveaxis(x, axis, -1)
    peak = rows.max(-1)
    return bool((np.isneginf(rows[..., 0]) & np.isfinite(peak) & (peak < vanishing)).any())


@known_fault(
    "logsumexp",
    reason="from opset 18, float16 ReduceLogSumExp takes exp without subtracting the maximum",
    seen=SEEN,
    checks=["output"],
    dtypes=["float16"],
    forms=["opset18"],
)
def unshifted(x: Array, axis: int) -> bool:
    """
    run(18, "y = ReduceLogSumExp(x)", "float16", x=[1000, 0])  # inf; right: 1000
    """
    peak = x.max(axis)
    return bool((np.isfinite(peak) & (abs(peak) > 700)).any())  # the exp is taken in float64
