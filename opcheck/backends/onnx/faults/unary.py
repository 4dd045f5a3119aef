"""Known faults in functions of one tensor."""

import numpy as np

from opcheck.backends.onnx.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "elu",
    reason="Elu subtracts 1 from exp(x), which loses the digits of a small result",
    checks=["output"],
    dtypes=["float32"],
)
def cancelling_elu(x: Array, alpha: float) -> Effects:
    """
    run(20, "y = Elu(x)", x=[-1e-10]) * 1e10  # 0; right: -1
    """
    if (is_small := (x < 0) & (x > -0.01)).any():
        yield Wrong("out", is_small, error=abs(alpha) * float(np.finfo("float32").eps))
