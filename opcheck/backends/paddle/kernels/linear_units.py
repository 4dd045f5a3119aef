"""The kernels of `gelu`, `silu` and `swiglu`."""

from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel


@kernel("gelu", calls="functional.gelu")
def gelu(x: Tensor, approximate: bool) -> Tensor:
    return functional.gelu(x, approximate)


@kernel("silu", calls="functional.silu")
def silu(x: Tensor) -> Tensor:
    return functional.silu(x)


@kernel("swiglu", calls="functional.swiglu")
def swiglu(gate: Tensor, up: Tensor) -> Tensor:
    return functional.swiglu(gate, up)
