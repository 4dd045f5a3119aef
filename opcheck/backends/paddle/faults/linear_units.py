"""Known faults in `silu`."""

from opcheck.backends.paddle.faults import SEEN, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range
from opcheck.tensors.ragged import Array


@known_fault(
    "silu",
    reason="the gradient of silu is NaN where exp(-x) overflows",
    seen=SEEN,
    checks=["grad"],
    message="got +nan",
)
def far_below_zero(x: Array, dtype: str) -> bool:
    """
    x = paddle.to_tensor([-90.0], stop_gradient=False)
    paddle.grad(functional.silu(x), x)[0]  # NaN; right: -7e-38
    """
    return bool((x < -exp_range(dtype)).any())
