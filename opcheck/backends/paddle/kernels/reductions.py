"""The kernels of `cumsum`, `reduce_max`, `reduce_mean`, `reduce_prod` and `reduce_sum`."""

import paddle
from paddle import Tensor

from opcheck.backends.paddle.kernels import kernel
from opcheck.tensors.dtypes import DTYPES


@kernel("reduce_sum", calls="paddle.sum", dtypes=DTYPES)
def reduce_sum(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.sum(x, axis, keepdim=keepdims)


@kernel("reduce_mean", calls="paddle.mean")
def reduce_mean(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.mean(x, axis, keepdims)


@kernel("reduce_max", calls="paddle.max")
def reduce_max(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.max(x, axis, keepdims)


@kernel("reduce_prod", calls="paddle.prod")
def reduce_prod(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.prod(x, axis, keepdims)


@kernel("cumsum", calls="paddle.cumsum")
def cumsum(x: Tensor, axis: int) -> Tensor:
    return paddle.cumsum(x, axis)
