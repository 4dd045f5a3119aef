"""Known faults in `group_norm`."""

import numpy as np

from opcheck.backends.onnx.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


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
