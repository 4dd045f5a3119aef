"""Known faults in `sequence_expand`."""

from opcheck.backends.paddle.faults import SEEN, known_fault
from opcheck.tensors.ragged import Tensor, values_of


@known_fault(
    "sequence_expand",
    reason="sequence_expand divides by zero for an x without rows",
    seen=SEEN,
    statuses=["crash"],
    message="SIGFPE",
)
def no_rows(x: Tensor) -> bool:
    """
    x, y = paddle.ones([0, 1]), paddle.ones([2, 1])
    x.get_tensor().set_lod([[0, 0]])
    y.get_tensor().set_lod([[0, 2]])
    _legacy_C_ops.sequence_expand(x, y, "ref_level", 0)  # SIGFPE; right: no rows
    """
    return not len(values_of(x))
