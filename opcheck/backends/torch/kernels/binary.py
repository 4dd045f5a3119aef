"""Arithmetic on two operands, each by torch's op of the same name."""

from typing import Any

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


def either(tensor: Tensor | None, scalar: float | None) -> Any:
    return scalar if tensor is None else tensor


def register_binary(*names: str) -> None:
    """For ops that take two operands and nothing else."""
    for name in names:
        kernel(name, mixed=True)(_binary(getattr(Tensor if name.endswith("_") else torch, name)))


def _binary(op: Any) -> Any:
    def call(x: Tensor | None, y: Tensor | None, x_scalar: Any = None, y_scalar: Any = None) -> Any:
        return op(either(x, x_scalar), either(y, y_scalar))

    return call


def _with_alpha(op: Any) -> Any:
    def call(
        x: Tensor | None, y: Tensor | None, y_scalar: Any, alpha: float, x_scalar: Any = None
    ) -> Any:
        return op(either(x, x_scalar), either(y, y_scalar), alpha=alpha)

    return call


def _with_mode(op: Any) -> Any:
    def call(
        x: Tensor | None,
        y: Tensor | None,
        y_scalar: Any,
        rounding_mode: str | None,
        x_scalar: Any = None,
    ) -> Any:
        return op(either(x, x_scalar), either(y, y_scalar), rounding_mode=rounding_mode)

    return call


register_binary("mul", "mul_", "pow", "remainder", "fmod", "floor_divide")
register_binary("atan2", "maximum", "minimum")
kernel("add", mixed=True)(_with_alpha(torch.add))
kernel("add_", mixed=True)(_with_alpha(Tensor.add_))
kernel("sub", mixed=True)(_with_alpha(torch.sub))
kernel("sub_", mixed=True)(_with_alpha(Tensor.sub_))
kernel("div", mixed=True)(_with_mode(torch.div))
kernel("div_", mixed=True)(_with_mode(Tensor.div_))
