"""Ops along one axis: reductions, the running sum, top-k and softmax."""

import paddle
from paddle import Tensor
from paddle.nn import functional

from opcheck.backends.paddle.kernels import kernel
from opcheck.tensors.dtypes import DTYPES


@kernel("reduce_sum", dtypes=DTYPES)
def reduce_sum(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.sum(x, axis, keepdim=keepdims)


@kernel("reduce_mean")
def reduce_mean(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.mean(x, axis, keepdims)


@kernel("reduce_max")
def reduce_max(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.max(x, axis, keepdims)


@kernel("reduce_prod")
def reduce_prod(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.prod(x, axis, keepdims)


@kernel("logsumexp")
def logsumexp(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return paddle.logsumexp(x, axis, keepdims)


@kernel("cumsum")
def cumsum(x: Tensor, axis: int) -> Tensor:
    return paddle.cumsum(x, axis)


@kernel("softmax")
def softmax(x: Tensor, axis: int) -> Tensor:
    return functional.softmax(x, axis)


@kernel("log_softmax")
def log_softmax(x: Tensor, axis: int) -> Tensor:
    return functional.log_softmax(x, axis)


@kernel("topk", dtypes=["float64", "float32", "float16"])
def topk(x: Tensor, k: int) -> tuple[Tensor, Tensor]:
    values, indices = paddle.topk(x, k)
    return values, indices
