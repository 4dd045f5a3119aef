"""Known faults in `reduce_max`."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_max",
    reason="ReduceMax passes over a NaN, depending on where it stands",
    seen=SEEN,
    checks=["output"],
    message=LOST_NAN,
)
def maximum_loses_nan(x: Array) -> bool:
    """
    run(11, "y = ReduceMax(x)", x=[nan, 1])  # NaN
    run(11, "y = ReduceMax(x)", x=[1, nan])  # 1; right: NaN
    """
    return bool(np.isnan(x).any())
