"""The fused residual and norm: as a function, and in place as a server runs it."""

from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require_shape, widened


@kernel("add_rms_norm", mixed=True)
def add_rms_norm(x: Tensor, residual: Tensor, weight: Tensor, eps: float) -> tuple[Tensor, Tensor]:
    require_shape("residual", residual, *x.shape)
    total = widened(x) + residual
    out = functional.rms_norm(total, x.shape[-1:], weight.to(total.dtype), eps)
    return out.to(x.dtype), total.to(residual.dtype)


@kernel(
    "add_rms_norm", form="in-place", mixed=True, in_place={"out": "x", "new_residual": "residual"}
)
def add_rms_norm_in_place(x: Tensor, residual: Tensor, weight: Tensor, eps: float) -> None:
    out, total = add_rms_norm(x, residual, weight, eps)
    x.copy_(out)
    residual.copy_(total)
