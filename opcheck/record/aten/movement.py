"""Copies, conversions, views, joins and padding, and tensors that are made from numbers."""

import math
from functools import reduce
from typing import Any

import torch
from torch import Tensor

from opcheck.record.translation import Call, require, same, spec_of, translates

same("clone", "flip", "roll", "repeat", "tril", "triu", "slice_scatter", "select_scatter")
same("lift_fresh_copy", "alias_copy", op="clone")
same("_unsafe_view", op="view")
same("unsafe_split_with_sizes", op="split_with_sizes")
for _view in ("slice", "select", "permute", "expand", "view", "squeeze", "unsqueeze"):
    same(_view, f"{_view}_copy", op=_view)
same("split_with_sizes", "split_with_sizes_copy", op="split_with_sizes")
same("diagonal", "diagonal_copy", op="diagonal", dim1="axis1", dim2="axis2")
same("constant_pad_nd")
same(*(f"{kind}_pad{rank}d" for kind in ("reflection", "replication") for rank in (1, 2, 3)))


@translates("_to_copy")
def to_copy(self: Tensor, dtype: torch.dtype | None) -> Call:
    """`cast` has no gradient, so the cast back that autograd makes gets a case of its own."""
    return Call("clone", x=self) if dtype in (None, self.dtype) else Call("cast", x=self, to=dtype)


@translates("copy_", "copy")
def copy(self: Tensor, src: Tensor | float) -> Call:
    dtypes = {str(t.dtype).removeprefix("torch.") for t in (self, src) if isinstance(t, Tensor)}
    if isinstance(src, Tensor) and not dtypes.issubset(spec_of("copy_").dtypes):
        return Call("cast", x=src.expand(self.shape), to=self.dtype)
    return Call("copy_", x=self, src=src).returning(lambda result: {"out": result})


def _joined(op: str, tensors: list[Tensor], dtype: torch.dtype, dim: int) -> list[Call]:
    """torch converts tensors of different dtypes on the way, so those are casts and a join."""
    others = (each for each in tensors if each.dtype != dtype)
    casts = [Call("cast", x=each, to=dtype).returning(lambda _: {}) for each in others]
    return [*casts, Call(op, xs=[each.to(dtype) for each in tensors], axis=dim)]


def _common_dtype(tensors: list[Tensor]) -> torch.dtype:
    return reduce(torch.promote_types, (each.dtype for each in tensors))


@translates("cat")
def cat(tensors: list[Tensor], dim: int) -> list[Call]:
    # torch skips a tensor of shape [0], whatever the rank of the others. Caches start as one.
    if kept := [each for each in tensors if each.shape != (0,)]:
        return _joined("cat", kept, _common_dtype(tensors), dim)
    return _joined("cat", tensors, _common_dtype(tensors), 0)


@translates("stack")
def stack(tensors: list[Tensor], dim: int) -> list[Call]:
    return _joined("stack", tensors, _common_dtype(tensors), dim)


@translates("split.Tensor", "split_copy", "unsafe_split")
def split(self: Tensor, split_size: int, dim: int) -> Call:
    size = self.shape[dim]
    sizes = [min(split_size, size - start) for start in range(0, size, split_size or 1)]
    return Call("split_with_sizes", x=self, split_sizes=sizes or [0], axis=dim)


@translates("narrow_copy")
def narrow(self: Tensor, dim: int, start: int, length: int) -> Call:
    start += self.shape[dim] if start < 0 else 0
    return Call("slice", x=self, axis=dim, start=start, end=start + length)


@translates("transpose", "transpose_copy", "t", "t_copy")
def transpose(self: Tensor, dim0: int = 0, dim1: int = -1) -> Call:
    axes = list(range(self.ndim))
    if axes:
        axes[dim0], axes[dim1] = axes[dim1], axes[dim0]
    return Call("permute", x=self, axes=axes)


@translates("as_strided", "as_strided_copy")
def as_strided(
    self: Tensor, size: list[int], stride: list[int], storage_offset: int | None
) -> Call:
    """torch reads the memory behind the tensor, so x is that memory, as far as it is read."""
    start = self.storage_offset() if storage_offset is None else storage_offset
    last = sum((n - 1) * step for n, step in zip(size, stride, strict=True))
    memory = self.as_strided([start + last + 1 if math.prod(size) else 0], [1], 0)
    return Call("as_strided", x=memory, size=size, stride=stride, storage_offset=start)


def _full(size: Any, value: float, dtype: torch.dtype | None) -> Call:
    """The value as an integer dtype holds it."""
    one = torch.full([], value, dtype=dtype, device="cpu")
    held = value if one.is_floating_point() else one.item()
    return Call("full", size=list(size), fill_value=held).under(one.dtype)


@translates("full")
def full(size: list[int], fill_value: float, dtype: torch.dtype | None) -> Call:
    return _full(size, fill_value, dtype)


@translates("new_full")
def new_full(self: Tensor, size: list[int], fill_value: float, dtype: torch.dtype | None) -> Call:
    return _full(size, fill_value, dtype or self.dtype)


@translates("full_like")
def full_like(self: Tensor, fill_value: float, dtype: torch.dtype | None) -> Call:
    return _full(self.shape, fill_value, dtype or self.dtype)


@translates("scalar_tensor")
def scalar_tensor(s: float, dtype: torch.dtype | None) -> Call:
    return _full([], s, dtype or torch.get_default_dtype())


@translates("fill", "zero")
def fill(self: Tensor, value: Tensor | float = 0) -> Call:
    return copy(self, value) if isinstance(value, Tensor) else _full(self.shape, value, self.dtype)


@translates("arange")
def arange(end: float, dtype: torch.dtype | None, start: float = 0, step: float = 1) -> Call:
    numbers = {"start": start, "end": end, "step": step}
    if dtype is None:
        has_float = any(isinstance(each, float) for each in numbers.values())
        dtype = torch.get_default_dtype() if has_float else torch.int64
    if not dtype.is_floating_point:
        require(all(each % 1 == 0 for each in numbers.values()), "it cuts fractions off its bounds")
        numbers = {name: int(each) for name, each in numbers.items()}
    return Call("arange", **numbers).under(dtype)
