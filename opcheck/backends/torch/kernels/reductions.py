"""Reductions and running sums."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel

Axes = list[int] | None


@kernel("reduce_sum")
def reduce_sum(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.sum(x, axis, keepdims)


@kernel("reduce_mean")
def reduce_mean(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.mean(x, axis, keepdims)


@kernel("reduce_max")
def reduce_max(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.amax(x, axis, keepdims)


@kernel("reduce_prod")
def reduce_prod(x: Tensor, axis: int, keepdims: bool) -> Tensor:
    return torch.prod(x, axis, keepdims)


@kernel("cumsum")
def cumsum(x: Tensor, axis: int) -> Tensor:
    return torch.cumsum(x, axis)


def _dtype(name: str | None) -> torch.dtype | None:
    return None if name is None else getattr(torch, name)


@kernel("sum", mixed=True)
def sum_(x: Tensor, axes: Axes, keepdims: bool, out_dtype: str | None) -> Tensor:
    return torch.sum(x, axes, keepdims, dtype=_dtype(out_dtype))


@kernel("mean", mixed=True)
def mean(x: Tensor, axes: Axes, keepdims: bool, out_dtype: str | None) -> Tensor:
    return torch.mean(x, axes, keepdims, dtype=_dtype(out_dtype))


@kernel("prod", mixed=True)
def prod(x: Tensor, axis: int | None, keepdims: bool, out_dtype: str | None) -> Tensor:
    if axis is None:
        return torch.prod(x, dtype=_dtype(out_dtype))
    return torch.prod(x, axis, keepdims, dtype=_dtype(out_dtype))


@kernel("cumulative_sum", mixed=True)
def cumulative_sum(x: Tensor, axis: int, out_dtype: str | None) -> Tensor:
    return torch.cumsum(x, axis, dtype=_dtype(out_dtype))


@kernel("var")
def var(x: Tensor, axes: Axes, keepdims: bool, correction: float) -> Tensor:
    return torch.var(x, axes, correction=correction, keepdim=keepdims)


@kernel("linalg_vector_norm", mixed=True)
def linalg_vector_norm(
    x: Tensor, ord: float, axes: Axes, keepdims: bool, out_dtype: str | None
) -> Tensor:
    return torch.linalg.vector_norm(x, ord, axes, keepdims, dtype=_dtype(out_dtype))


@kernel("amax")
def amax(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return torch.amax(x, axes or [], keepdims)


@kernel("amin")
def amin(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return torch.amin(x, axes or [], keepdims)


@kernel("any")
def any_(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return torch.ops.aten.any.dims(x, axes or None, keepdims)


@kernel("all")
def all_(x: Tensor, axes: Axes, keepdims: bool) -> Tensor:
    return torch.ops.aten.all.dims(x, axes or None, keepdims)


@kernel("argmax")
def argmax(x: Tensor, axis: int | None, keepdims: bool) -> Tensor:
    return torch.argmax(x, axis, keepdims)


@kernel("argmin")
def argmin(x: Tensor, axis: int | None, keepdims: bool) -> Tensor:
    return torch.argmin(x, axis, keepdims)


@kernel("max")
def max_(x: Tensor, axis: int, keepdims: bool) -> tuple[Tensor, ...]:
    return tuple(torch.max(x, axis, keepdims))


@kernel("min")
def min_(x: Tensor, axis: int, keepdims: bool) -> tuple[Tensor, ...]:
    return tuple(torch.min(x, axis, keepdims))
