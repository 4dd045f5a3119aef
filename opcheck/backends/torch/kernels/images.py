"""Convolution and pooling, by torch's own ops."""

from torch import Tensor
from torch.nn import functional

from opcheck.backends.torch.kernels import kernel


@kernel("conv2d")
def conv2d(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
) -> Tensor:
    return functional.conv2d(x, weight, bias, stride, padding, dilation, groups)


@kernel("max_pool2d")
def max_pool2d(
    x: Tensor,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    ceil_mode: bool,
) -> Tensor:
    return functional.max_pool2d(x, kernel, stride, padding, dilation, ceil_mode)


@kernel("avg_pool2d")
def avg_pool2d(
    x: Tensor,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    ceil_mode: bool,
    count_include_pad: bool,
) -> Tensor:
    return functional.avg_pool2d(x, kernel, stride, padding, ceil_mode, count_include_pad)
