"""Known faults in `sequence_conv`."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, per_row
from opcheck.backends.paddle.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "sequence_conv",
    reason="the backward pass of sequence_conv raises for a window wholly before its row",
    statuses=["error"],
    message="Output_height and padding.* are inconsistent",
)
def window_before_its_row(context_length: int, context_start: int | None) -> bool:
    """
    x, weight = paddle.to_tensor([[1.0], [2]], stop_gradient=False), paddle.ones([1, 1])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_conv(x, None, weight, 1, False, -1, 1).sum().backward()  # ValueError
    """
    return context_start is not None and context_start + context_length <= 0


@known_fault(
    "sequence_conv",
    reason="the weight's gradient is wrong where a window starts past the end of its sequence",
    checks=["grad"],
)
def window_after_its_sequence(
    x: Ragged[Array], context_start: int | None, cotangents: Tensors
) -> Effects:
    """
    x, weight = paddle.ones([1, 1]), paddle.to_tensor([[1.0]], stop_gradient=False)
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.sequence_conv(x, None, weight, 1, False, 1, 1).sum().backward()
    weight.grad  # 1; right: 0
    """
    if (is_short := per_row(x.lengths[0] <= (context_start or 0), x)).any():
        yield Wrong("grad weight")
        yield Workaround(cotangents={"out": np.where(is_short, 0, cotangents["out"])})


@known_fault(
    "sequence_conv",
    reason="sequence_conv takes a window of no rows",
    checks=["error"],
)
def no_window(context_length: int) -> bool:
    """
    x = paddle.ones([2, 1])
    x.get_tensor().set_lod([[0, 2]])
    _C_ops.sequence_conv(x, None, paddle.ones([0, 1]), 0, False, 0, 1)  # no error
    """
    return context_length == 0
