"""Known faults in `cross_entropy` and `ctc_loss`."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged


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


@known_fault(
    "ctc_loss",
    reason="ctc_loss finds the start of each packed label without regard to the stride",
    seen=SEEN,
    checks=["strides"],
    message=r"with labels\b.* layout",
)
def strided_labels(labels: Ragged[Array]) -> bool:
    """The first label starts at 0 whatever the stride, so it is right.

    log_p = torch.tensor([0.7, 0.2, 0.1]).log().expand(1, 2, 3)
    labels = torch.tensor([1, 1, 2, 2])[::2]
    functional.ctc_loss(log_p, labels, [1, 1], [1, 1], reduction="none")  # 1.609, 1.609
    functional.ctc_loss(log_p, labels.clone(), [1, 1], [1, 1], reduction="none")  # 1.609, 2.303
    """
    return bool(np.count_nonzero(labels.lengths[0]) > 1)
