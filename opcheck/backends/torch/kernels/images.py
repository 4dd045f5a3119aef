"""Convolution and pooling, by torch's own ops."""

from collections.abc import Callable
from typing import Any

from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import widened

Function = Callable[..., Any]


def _conv(function: Function) -> Function:
    return lambda x, weight, bias, **attrs: function(x, weight, bias, **attrs)


def _sliding(function: Function) -> Function:
    return lambda x, kernel, **attrs: function(x, kernel_size=kernel, **attrs)


def _adaptive(function: Function) -> Function:
    return lambda x, output_size: function(x, output_size)


for _rank in ("1d", "2d", "3d"):
    for _op, _called in (
        (f"conv{_rank}", _conv),
        (f"conv_transpose{_rank}", _conv),
        (f"max_pool{_rank}", _sliding),
        (f"adaptive_avg_pool{_rank}", _adaptive),
    ):
        kernel(_op)(_called(getattr(functional, _op)))
for _op in ("avg_pool1d", "max_pool2d_with_indices", "max_pool3d_with_indices"):
    kernel(_op)(_sliding(getattr(functional, _op)))
kernel("adaptive_max_pool2d")(_adaptive(functional.adaptive_max_pool2d_with_indices))
kernel("adaptive_max_pool3d")(_adaptive(functional.adaptive_max_pool3d_with_indices))
kernel("im2col")(_sliding(functional.unfold))
kernel("col2im")(_sliding(functional.fold))


@kernel("avg_pool2d")
def avg_pool2d(x: Tensor, kernel: list[int], divisor_override: int | None, **attrs: Any) -> Tensor:
    return functional.avg_pool2d(x, kernel, divisor_override=divisor_override, **attrs)


@kernel("avg_pool3d")
def avg_pool3d(x: Tensor, kernel: list[int], **attrs: Any) -> Tensor:
    # On the CPU, torch has this op only in float32 and float64.
    return functional.avg_pool3d(widened(x) if x.is_cpu else x, kernel, **attrs).to(x.dtype)
