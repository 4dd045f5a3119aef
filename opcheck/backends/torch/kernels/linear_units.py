"""Activations that multiply x by a gate between 0 and 1."""

from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("gelu")
def gelu(x: Tensor, approximate: bool) -> Tensor:
    return functional.gelu(x, approximate="tanh" if approximate else "none")


@kernel("silu")
def silu(x: Tensor) -> Tensor:
    return functional.silu(x)


@kernel("swiglu")
def swiglu(gate: Tensor, up: Tensor) -> Tensor:
    require_shape("up", up, *gate.shape)
    return (functional.silu(widened(gate)) * widened(up)).to(gate.dtype)
