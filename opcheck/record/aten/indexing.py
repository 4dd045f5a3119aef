"""Reading and writing the elements that indices or masks name."""

from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor

from opcheck.record.translation import Call, Values, drawn, exact, require, same, translates

Indices = list[Tensor | None]
_OLDER_REDUCTIONS = {"add": "sum", "multiply": "prod"}

same("gather", sparse_grad=None)
same("scatter_add", "scatter_add_", "scatter_reduce", "index_select", "index_add", "index_add_")
same("masked_select", "nonzero")


def _scatter(op: str) -> Callable[..., Call]:
    def translation(
        self: Tensor, dim: int, index: Tensor, src: Tensor | None = None, value: Any = None
    ) -> Call:
        return Call(op, x=self, index=index, src=src, axis=dim, value=value)

    return translation


translates("scatter.src", "scatter.value")(_scatter("scatter"))
translates("scatter_.src", "scatter_.value")(_scatter("scatter_"))


@translates("scatter.reduce", "scatter.value_reduce")
def scatter_with_reduce(
    self: Tensor, dim: int, index: Tensor, reduce: str, src: Tensor | None = None, value: Any = None
) -> Call:
    terms = exact(self.new_full(index.shape, value)) if src is None else src
    reduce = _OLDER_REDUCTIONS[reduce]
    return Call("scatter_reduce", x=self, index=index, src=terms, axis=dim, reduce=reduce)


def _index_copy(op: str) -> Callable[..., Call]:
    def translation(self: Tensor, dim: int, index: Tensor, source: Tensor) -> Call:
        if source.ndim != self.ndim:  # torch takes one element with or without an axis
            source = source.reshape([1] * self.ndim)
        return Call(op, x=self, index=index, source=source, axis=dim)

    return translation


translates("index_copy")(_index_copy("index_copy"))
translates("index_copy_")(_index_copy("index_copy_"))


def _listed(x: Tensor, indices: Indices, values: Tensor | None = None) -> dict[str, Any]:
    """The arguments `x`, `indices` and `axes`."""
    present = [each for each in indices if each is not None]
    require(present, "it has no index")
    # How many elements a mask names must then agree with another tensor.
    is_tied = len(present) > 1 or (values is not None and values.numel() != 1)
    tensors: list[Tensor | Values] = []
    axes, axis = [], 0
    for each in indices:
        is_mask = each is not None and each.dtype in (torch.bool, torch.uint8)
        if each is not None:
            axes.append(axis)
            if is_mask:
                tensors.append(exact(each.bool()) if is_tied else each.bool())
            else:
                tensors.append(_positions(each, x.shape[axis]))
        axis += each.ndim if each is not None and is_mask else 1
    return {"x": x, "indices": tensors, "axes": None if axes == [*range(len(axes))] else axes}


def _positions(index: Tensor, size: int) -> Tensor | Values:
    """The spec draws negative indices too, which a model that has none does not need."""
    if index.is_meta or not index.numel() or index.min() < 0:
        return index
    is_unique = 1 < index.numel() == index.unique().numel()
    return drawn(index, integers=[0, size], **({"unique": True} if is_unique else {}))


@translates("index.Tensor", "_unsafe_index.Tensor")
def index(self: Tensor, indices: Indices) -> Call:
    return Call("index", **_listed(self, indices))


def _index_put(op: str) -> Callable[..., Call]:
    def translation(
        self: Tensor, indices: Indices, values: Tensor, accumulate: bool, unsafe: bool = False
    ) -> Call:
        return Call(op, **_listed(self, indices, values), values=values, accumulate=accumulate)

    return translation


translates("index_put", "_unsafe_index_put")(_index_put("index_put"))
translates("index_put_", "_index_put_impl_")(_index_put("index_put_"))


def _masked_fill(op: str) -> Callable[..., Call]:
    def translation(self: Tensor, mask: Tensor, value: Any) -> Call:
        if isinstance(value, Tensor) and value.dtype == self.dtype:
            return Call(op, x=self, mask=mask, fill=value)
        return Call(op, x=self, mask=mask, value=value)

    return translation


translates("masked_fill")(_masked_fill("masked_fill"))
translates("masked_fill_")(_masked_fill("masked_fill_"))


@translates("masked_scatter")
def masked_scatter(self: Tensor, mask: Tensor, source: Tensor) -> Call:
    fits_any = source.numel() >= torch.broadcast_tensors(self, mask)[0].numel()
    return Call("masked_scatter", x=self, mask=mask if fits_any else exact(mask), source=source)
