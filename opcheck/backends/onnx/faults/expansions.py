"""Faults of operators that ONNX Runtime has no kernel for, and expands into their definition."""

import numpy as np

from opcheck.backends.onnx.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "gelu",
    reason="float64 Gelu by tanh has constants of float32 precision",
    seen=SEEN,
    checks=["output"],
    dtypes=["float64"],
    message=r"error +\d\.\de-(09|[1-9]\d)",
)
def narrow_constants(approximate: bool) -> bool:
    """
    run(20, 'y = Gelu<approximate="tanh">(x)', "float64", x=[-2])
    # -0.045402310; right: -0.045402306
    """
    return approximate


@known_fault(
    "group_norm",
    reason="GroupNormalization takes the variance as mean(x * x) - mean(x) ** 2, which cancels",
    seen=SEEN,
    checks=["output"],
)
def cancelling_variance(x: Array, groups: int, eps: float) -> bool:
    """
    x = [[[10000, 10001, 10002, 10003]]]
    run(21, "y = GroupNormalization<num_groups=1>(x, w, b)", x=x, w=[1], b=[0])
    # -474.3 first; right: -1.342
    """
    rows = x.reshape(len(x) * groups, -1)
    return bool((np.square(rows.mean(1)) > 16 * (rows.var(1) + eps)).any())
