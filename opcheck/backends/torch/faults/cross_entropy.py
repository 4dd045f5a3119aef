"""Faults of torch's cross_entropy."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "cross_entropy",
    reason="cross_entropy rounds a sum to float16 before it divides, so a mean overflows",
    seen=SEEN,
    checks=["output"],
    dtypes=["float16"],
    message="got +inf",
)
def sum_beyond_float16(
    logits: Array, target: Array, ignore_index: int, label_smoothing: float, reduction: str
) -> bool:
    """The sum is over the rows for a mean, and over the classes too for label smoothing.

    target = torch.zeros(1000, dtype=torch.long)
    functional.cross_entropy(torch.tensor([[0, 100]]).half().expand(1000, 2), target)  # inf
    functional.cross_entropy(torch.zeros(1, 32769).half(), target[:1], label_smoothing=0.1)  # inf
    """
    kept = target != ignore_index
    with np.errstate(invalid="ignore"):  # a row may hold an infinity
        costs = np.logaddexp.reduce(logits[kept], axis=1, keepdims=True) - logits[kept]
    rows = costs.sum(1) if label_smoothing else costs[np.arange(len(costs)), target[kept]]
    total = rows.max(initial=0) if reduction == "none" else rows.sum()
    return bool(total > 0.99 * float(np.finfo(np.float16).max))
