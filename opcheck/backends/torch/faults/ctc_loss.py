"""Faults of torch's ctc_loss."""

import numpy as np

from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array, Ragged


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
