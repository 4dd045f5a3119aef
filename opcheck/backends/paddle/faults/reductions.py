"""Known faults in `reduce_max` and `reduce_prod`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import known_fault
from opcheck.faults import Effects, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_max",
    reason="the backward pass of max takes time as the square of the axis",
    statuses=["timeout"],
)
def long_axis(x: Array, axis: int, wrt: Collection[str]) -> bool:
    """
    x = paddle.to_tensor(np.arange(32768.0), stop_gradient=False)
    x.max(0).backward()  # seconds, and four times as many for twice the length
    """
    return bool(wrt) and x.shape[axis] >= 16384


@known_fault(
    "reduce_prod",
    reason="the gradient of prod divides the product by each factor, even by 0",
    checks=["grad"],
)
def zero_factor(x: Array) -> Effects:
    """
    x = paddle.to_tensor([0.0, 2], stop_gradient=False)
    paddle.grad(x.prod(), x)[0]  # NaN, 0; right: 2, 0
    """
    if (x == 0).any():
        yield Wrong("grad x", x == 0, values=np.nan)
