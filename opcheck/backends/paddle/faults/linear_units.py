"""Known faults in `silu`."""

import numpy as np

from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.sizes import exp_range
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import cast
from opcheck.tensors.ragged import Array


@known_fault(
    "silu",
    reason="the gradient of silu is NaN or infinite where x * exp(-x) overflows",
    checks=["grad"],
)
def far_below_zero(x: Array, dtype: str) -> Effects:
    """
    x = paddle.to_tensor([-90.0], stop_gradient=False)
    paddle.grad(functional.silu(x), x)[0]  # NaN; right: -7e-38
    """
    if (is_low := np.isinf(cast(x * np.exp(-1.001 * x), dtype)) & (x < 0)).any():
        yield from (Wrong("grad x", is_low, values=odd) for odd in (np.nan, np.inf, -np.inf))
        yield Workaround(x=np.where(is_low, 8 - exp_range(dtype), x))
