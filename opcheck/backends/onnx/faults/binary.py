"""Known faults in the ops of two operands."""

import numpy as np

from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.dtypes import range_of
from opcheck.tensors.ragged import Array


@known_fault(
    "pow",
    reason="integer Pow is computed in float64, so it loses the bits past 53 and does not wrap",
    dtypes=["int64", "int32"],
)
def through_float64(x: Array, y: Array, dtype: str) -> Effects:
    """
    run(20, "y = Pow(x, n)", "int64", x=[3], n=[39]) % 1000  # 256; right: 267
    """
    with np.errstate(all="ignore"):
        size = np.abs(x.astype(float) ** y)
    is_rounded = (size > min(2**53, range_of(dtype)[1])) | ((x == -1) & (np.abs(y) > 2**53))
    if is_rounded.any():
        yield Wrong("out", is_rounded)
