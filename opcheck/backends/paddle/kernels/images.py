"""Convolution and pooling."""

from paddle import Tensor
from paddle.nn import functional

from opcheck import Unsupported
from opcheck.backends.paddle.kernels import kernel

_POOLED = ["float64", "float32", "float16"]


@kernel("conv2d", calls="functional.conv2d")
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


@kernel("max_pool2d", calls="functional.max_pool2d", dtypes=_POOLED)
def max_pool2d(
    x: Tensor, kernel: list[int], stride: list[int], padding: list[int], ceil_mode: bool
) -> Tensor:
    """Paddle's takes no dilation."""
    return functional.max_pool2d(x, kernel, stride, padding, ceil_mode=ceil_mode)


@kernel("avg_pool2d", calls="functional.avg_pool2d", dtypes=_POOLED)
def avg_pool2d(
    x: Tensor,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    ceil_mode: bool,
    count_include_pad: bool,
) -> Tensor:
    if any(2 * pad > size for pad, size in zip(padding, kernel, strict=True)):
        raise Unsupported("padding over half the kernel is valid in Paddle")
    return functional.avg_pool2d(
        x, kernel, stride, padding, ceil_mode, exclusive=not count_include_pad
    )
