"""Reading and writing the elements that indices or masks name."""

from typing import Any

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import require
from opcheck.backends.torch.kernels.embedding import require_indices

Axes = list[int] | None


def _checked(index: Tensor, x: Tensor, axis: int) -> Tensor:
    require_indices(index, x.shape[axis] if x.ndim else 1)
    return index


def _key(x: Tensor, indices: list[Tensor], axes: Axes) -> list[Tensor | None]:
    """As ATen takes them, with None for an axis that is skipped."""
    key: list[Tensor | None] = []
    taken = 0
    for axis, each in zip(axes or range(len(indices)), indices, strict=True):
        key += [*[None] * (axis - taken), each]
        taken = axis + (each.ndim if each.dtype == torch.bool else 1)
        if each.dtype != torch.bool:
            require_indices(each, x.shape[axis], -x.shape[axis])
    return key


@kernel("gather")
def gather(x: Tensor, index: Tensor, axis: int) -> Tensor:
    return torch.gather(x, axis, _checked(index, x, axis))


@kernel("scatter")
def scatter(x: Tensor, index: Tensor, src: Tensor | None, axis: int, value: Any) -> Tensor:
    return x.scatter(axis, _checked(index, x, axis), value if src is None else src)


@kernel("scatter_")
def scatter_(x: Tensor, index: Tensor, src: Tensor | None, axis: int, value: Any) -> Tensor:
    return x.scatter_(axis, _checked(index, x, axis), value if src is None else src)


@kernel("scatter_add")
def scatter_add(x: Tensor, index: Tensor, src: Tensor, axis: int) -> Tensor:
    return x.scatter_add(axis, _checked(index, x, axis), src)


@kernel("scatter_add_")
def scatter_add_(x: Tensor, index: Tensor, src: Tensor, axis: int) -> Tensor:
    return x.scatter_add_(axis, _checked(index, x, axis), src)


@kernel("scatter_reduce")
def scatter_reduce(
    x: Tensor, index: Tensor, src: Tensor, axis: int, reduce: str, include_self: bool
) -> Tensor:
    return x.scatter_reduce(axis, _checked(index, x, axis), src, reduce, include_self=include_self)


@kernel("index_select")
def index_select(x: Tensor, index: Tensor, axis: int) -> Tensor:
    return torch.index_select(x, axis, _checked(index, x, axis))


@kernel("index_copy")
def index_copy(x: Tensor, index: Tensor, source: Tensor, axis: int) -> Tensor:
    return x.index_copy(axis, _checked(index, x, axis), source)


@kernel("index_copy_")
def index_copy_(x: Tensor, index: Tensor, source: Tensor, axis: int) -> Tensor:
    return x.index_copy_(axis, _checked(index, x, axis), source)


@kernel("index_add")
def index_add(x: Tensor, index: Tensor, source: Tensor, axis: int, alpha: float) -> Tensor:
    return x.index_add(axis, _checked(index, x, axis), source, alpha=alpha)


@kernel("index_add_")
def index_add_(x: Tensor, index: Tensor, source: Tensor, axis: int, alpha: float) -> Tensor:
    return x.index_add_(axis, _checked(index, x, axis), source, alpha=alpha)


@kernel("index")
def index(x: Tensor, indices: list[Tensor], axes: Axes) -> Tensor:
    return torch.ops.aten.index(x, _key(x, indices, axes))


@kernel("index_put")
def index_put(
    x: Tensor, indices: list[Tensor], values: Tensor, axes: Axes, accumulate: bool
) -> Tensor:
    return torch.ops.aten.index_put(x, _key(x, indices, axes), values, accumulate)


@kernel("index_put_")
def index_put_(
    x: Tensor, indices: list[Tensor], values: Tensor, axes: Axes, accumulate: bool
) -> Tensor:
    return torch.ops.aten.index_put_(x, _key(x, indices, axes), values, accumulate)


@kernel("masked_fill")
def masked_fill(x: Tensor, mask: Tensor, fill: Tensor | None, value: Any) -> Tensor:
    return x.masked_fill(mask, value if fill is None else fill)


@kernel("masked_fill_")
def masked_fill_(x: Tensor, mask: Tensor, fill: Tensor | None, value: Any) -> Tensor:
    return x.masked_fill_(mask, value if fill is None else fill)


@kernel("masked_scatter")
def masked_scatter(x: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    if not x.is_cpu:  # a GPU would refuse it by an assertion that ends all use of the device
        require(
            mask.expand(torch.broadcast_shapes(x.shape, mask.shape)).sum() <= source.numel(),
            "source is too short",
        )
    return x.masked_scatter(mask, source)


@kernel("masked_select")
def masked_select(x: Tensor, mask: Tensor) -> Tensor:
    return torch.masked_select(x, mask)


@kernel("nonzero")
def nonzero(x: Tensor) -> Tensor:
    return torch.nonzero(x)
