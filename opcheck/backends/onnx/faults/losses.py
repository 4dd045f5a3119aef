"""Known faults in `cross_entropy`."""

import numpy as np

from opcheck.backends.fault_effects import between
from opcheck.backends.onnx.faults import known_fault
from opcheck.backends.onnx.faults.softmax import NAN_STAYS_PUT, beside_a_nan
from opcheck.faults import Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "cross_entropy",
    reason=NAN_STAYS_PUT,
    checks=["output"],
    dtypes=["float64"],
    evidence="ONNX's own reference gives NaN.",
)
def logits_with_nan(logits: Array, target: Array, ignore_index: int, reduction: str) -> Effects:
    """
    nodes = "t = Constant<value_ints=[0]>() y = SoftmaxCrossEntropyLoss(x, t)"
    run(13, nodes, "float64", x=[[1, nan]])  # -46.05; right: NaN
    """
    has_nan, kept = np.isnan(logits).any(1, keepdims=True), target != ignore_index
    if not has_nan.any():
        return
    log_p = logits - np.logaddexp.reduce(logits, 1, keepdims=True)
    ends = []
    for end in beside_a_nan(logits, 1):
        picked = np.where(has_nan, end, log_p)[np.arange(len(target)), target * kept]
        losses = np.where(kept, -picked, 0)
        ends.append({"none": losses, "sum": losses.sum(), "mean": losses[kept].mean()}[reduction])
    yield between("out", ends[0], ends[1])
