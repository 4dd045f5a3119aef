"""Known faults in `row_conv`."""

import numpy as np

from opcheck.backends.paddle.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array, Tensor, offsets_of, values_of


@known_fault(
    "row_conv",
    reason="row_conv checks neither the rank and LoD of x nor the channels of the weight",
    checks=["error"],
    statuses=["fail", "crash"],
)
def any_shapes(x: Tensor, weight: Array) -> bool:
    """
    _legacy_C_ops.row_conv(paddle.ones([1, 1, 2]), paddle.ones([1, 3]))  # no error
    _legacy_C_ops.row_conv(paddle.ones([2, 2]), paddle.ones([1, 2]))  # no error
    """
    values = values_of(x)
    is_laid_out = (values.ndim, len(offsets_of(x))) in ((3, 0), (2, 1))
    return not is_laid_out or values.shape[-1] != weight.shape[-1]


@known_fault(
    "row_conv",
    reason="relu turns a NaN into 0",
    kind="convention",
    evidence="Paddle does not say what a NaN does. The spec follows torch, which keeps it.",
)
def nan_under_relu(activation: str) -> Effects:
    """
    functional.relu(paddle.to_tensor([np.nan]))  # 0; right: NaN
    """
    if activation == "relu":
        yield Wrong("out", values=0, want=np.nan)
