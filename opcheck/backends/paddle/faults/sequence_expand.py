"""Known faults in `sequence_expand`."""

from collections.abc import Collection

from opcheck.backends.paddle.faults import known_fault
from opcheck.tensors.ragged import Tensor, values_of
from opcheck.tensors.view import View


@known_fault(
    "sequence_expand",
    reason="sequence_expand divides by zero for an x without rows",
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


@known_fault(
    "sequence_expand",
    reason="the backward pass of sequence_expand crashes on a strided view that has an offset",
    statuses=["crash"],
    message="SIGSEGV",
)
def expansion_of_a_view(wrt: Collection[str], views: dict[str, View]) -> bool:
    """
    x, y = paddle.ones([3, 2])[1:, :1], paddle.ones([3, 1])
    x.stop_gradient = False
    y.get_tensor().set_lod([[0, 1, 3]])
    _legacy_C_ops.sequence_expand(x, y, "ref_level", 0).backward()  # SIGSEGV; also if y is the view
    """
    return "x" in wrt and any(view.offset for view in views.values())
