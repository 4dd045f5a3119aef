"""Selection and arithmetic on three operands."""

from typing import Any

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.binary import either


@kernel("where", mixed=True)
def where(
    condition: Tensor, x: Tensor | None, y: Tensor | None, x_scalar: Any, y_scalar: Any
) -> Tensor:
    return torch.where(condition, either(x, x_scalar), either(y, y_scalar))


@kernel("clamp", mixed=True)
def clamp(
    x: Tensor, min: Tensor | None, max: Tensor | None, min_scalar: Any, max_scalar: Any
) -> Tensor:
    return torch.clamp(x, either(min, min_scalar), either(max, max_scalar))


@kernel("lerp", mixed=True)
def lerp(x: Tensor, end: Tensor, weight: Tensor | None, weight_scalar: Any) -> Tensor:
    return torch.lerp(x, end, either(weight, weight_scalar))


@kernel("lerp_", mixed=True)
def lerp_(x: Tensor, end: Tensor, weight: Tensor | None, weight_scalar: Any) -> Tensor:
    return x.lerp_(end, either(weight, weight_scalar))


def _scaled(op: Any) -> Any:
    def call(x: Tensor, tensor1: Tensor, tensor2: Tensor, value: float) -> Any:
        return op(x, tensor1, tensor2, value=value)

    return call


for name in ("addcmul", "addcdiv", "addcmul_", "addcdiv_"):
    kernel(name, mixed=True)(_scaled(getattr(Tensor, name)))
