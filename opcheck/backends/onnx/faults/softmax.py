"""Known faults in `log_softmax` and `logsumexp`."""

import numpy as np

from opcheck.backends.fault_effects import between
from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array

NAN_STAYS_PUT = "float64 LogSoftmax gives positive numbers beside a NaN that does not come first"


def beside_a_nan(x: Array, axis: int) -> tuple[Array, Array]:
    """The least and the most that LogSoftmax gives: any element may pass for the maximum."""
    shifted = x - np.log(1e-20)  # the floor under its sum
    return shifted - np.fmax.reduce(x, axis, keepdims=True), shifted - np.fmin.reduce(
        x, axis, keepdims=True
    )


@known_fault(
    "log_softmax",
    reason=NAN_STAYS_PUT,
    checks=["output"],
    dtypes=["float64"],
    evidence="ONNX's own reference gives NaN.",
)
def row_with_nan(x: Array, axis: int) -> Effects:
    """
    run(13, "y = LogSoftmax(x)", "float64", x=[1, nan])  # 46.05, NaN; right: NaN, NaN
    """
    if np.isnan(x).any():
        yield between("out", *beside_a_nan(x, axis), np.isnan(x).any(axis, keepdims=True))


@known_fault(
    "logsumexp",
    reason="ReduceLogSumExp underflows in a row that starts with -inf and lies far below 0",
    checks=["output"],
    evidence="ONNX's own reference gives the right number.",
)
def leading_infinity(x: Array, axis: int, keepdims: bool, dtype: str) -> Effects:
    """
    run(11, "y = ReduceLogSumExp<axes=[1]>(x)", x=[[-inf, -200], [0, 0]])
    # -inf, 0.693; right: -200, 0.693
    """
    vanishing = np.log(np.finfo("float64" if dtype == "float64" else "float32").tiny)
    peak = x.max(axis, keepdims=keepdims)
    first = x.take([0], axis).reshape(peak.shape)
    if (rows := np.isneginf(first) & np.isfinite(peak) & (peak < vanishing)).any():
        yield Wrong("out", rows, values=-np.inf)
        yield Wrong("out", rows, error=1)  # a subnormal sum keeps a bit or two


@known_fault(
    "logsumexp",
    reason="from opset 18, float16 ReduceLogSumExp takes exp without subtracting the maximum",
    checks=["output"],
    dtypes=["float16"],
    forms=["opset18"],
    kind="documented limit",
    evidence="The runtime expands it into ONNX's function body, which has no such shift.",
)
def unshifted(x: Array, axis: int, keepdims: bool) -> Effects:
    """
    run(18, "y = ReduceLogSumExp(x)", "float16", x=[1000, 0])  # inf; right: 1000
    """
    peak = x.max(axis, keepdims=keepdims)
    if (rows := np.isfinite(peak) & (abs(peak) > 700)).any():  # the exp is taken in float64
        yield Wrong("out", rows, values=np.copysign(np.inf, peak))
