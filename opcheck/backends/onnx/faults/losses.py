"""Known faults in `cross_entropy`."""

import numpy as np

from opcheck.backends.onnx.faults import LOST_NAN, SEEN, known_fault
from opcheck.backends.onnx.faults.softmax import NAN_STAYS_PUT
from opcheck.tensors.ragged import Array


@known_fault(
    "cross_entropy",
    reason=NAN_STAYS_PUT,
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
