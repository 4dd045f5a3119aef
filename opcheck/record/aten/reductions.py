"""Reductions and running sums. A call goes to the op along one axis wherever that can take it."""

from collections.abc import Callable

import torch
from torch import Tensor

from opcheck.record.translation import Call, require, same, translates

Axes = list[int] | None


def _own(x: Tensor, dtype: torch.dtype | None) -> torch.dtype | None:
    """None if the result has this dtype anyway."""
    return None if dtype == (x.dtype if x.is_floating_point() else torch.int64) else dtype


def _is_plain(x: Tensor, axes: Axes, dtype: torch.dtype | None = None) -> bool:
    is_float = x.is_floating_point() and _own(x, dtype) is None
    return is_float and x.ndim > 0 and len(axes or range(x.ndim)) == 1


def _reduction(along_one: str, op: str) -> Callable[..., Call]:
    def translation(
        self: Tensor, dim: Axes = None, keepdim: bool = False, dtype: torch.dtype | None = None
    ) -> Call:
        if _is_plain(self, dim, dtype):
            return Call(along_one, x=self, axis=dim[0] if dim else -1, keepdims=keepdim)
        picked = {"out_dtype": dtype} if _own(self, dtype) else {}
        return Call(op, x=self, axes=dim or None, keepdims=keepdim, **picked)

    return translation


translates("sum")(_reduction("reduce_sum", "sum"))
translates("mean")(_reduction("reduce_mean", "mean"))
translates("amax", "max.default")(_reduction("reduce_max", "amax"))
same("argmax", "argmin", "max.dim", "min.dim")


@translates("amin", "min.default")
def amin(self: Tensor, dim: Axes = None, keepdim: bool = False) -> Call:
    return Call("amin", x=self, axes=dim or None, keepdims=keepdim)


@translates("prod")
def prod(
    self: Tensor, dtype: torch.dtype | None, dim: int | None = None, keepdim: bool = False
) -> Call:
    if _is_plain(self, None if dim is None else [dim], dtype):
        return Call("reduce_prod", x=self, axis=-1 if dim is None else dim, keepdims=keepdim)
    return Call("prod", x=self, axis=dim, keepdims=keepdim, out_dtype=_own(self, dtype))


@translates("cumsum")
def cumsum(self: Tensor, dim: int, dtype: torch.dtype | None) -> Call:
    if _is_plain(self, [dim], dtype):
        return Call("cumsum", x=self, axis=dim)
    return Call("cumulative_sum", x=self, axis=dim, out_dtype=_own(self, dtype))


@translates("cumsum_")
def cumsum_(self: Tensor, dim: int, dtype: torch.dtype | None) -> Call:
    return cumsum(self, dim, dtype or self.dtype)


@translates("logsumexp")
def logsumexp(self: Tensor, dim: list[int], keepdim: bool) -> Call:
    require(len(dim) == 1, "it is over several axes")
    x = self if self.ndim else self[None]
    return Call("logsumexp", x=x, axis=dim[0], keepdims=keepdim and self.ndim > 0)


@translates("var.correction")
def var(self: Tensor, dim: Axes, correction: float | None, keepdim: bool) -> Call:
    correction = 1 if correction is None else correction
    return Call("var", x=self, axes=dim or None, keepdims=keepdim, correction=float(correction))


@translates("linalg_vector_norm")
def linalg_vector_norm(
    self: Tensor, ord: float, dim: Axes, keepdim: bool, dtype: torch.dtype | None
) -> Call:
    attrs = {"ord": float(ord), "keepdims": keepdim, "out_dtype": _own(self, dtype)}
    return Call("linalg_vector_norm", x=self, axes=dim or None, **attrs)


def _logical(op: str) -> Callable[..., Call]:
    def translation(self: Tensor, dim: int | Axes = None, keepdim: bool = False) -> Call:
        if dim == []:  # unlike the other reductions, these then reduce nothing
            return Call(op, x=self[..., None], axes=[-1])
        return Call(op, x=self, axes=[dim] if isinstance(dim, int) else dim, keepdims=keepdim)

    return translation


translates("any")(_logical("any"))
translates("all")(_logical("all"))
