"""Ops that move elements, and ops that make a tensor from numbers. A view stays a view."""

import torch
from torch import Tensor

from opcheck.backends.torch.kernels import kernel


@kernel("clone")
def clone(x: Tensor) -> Tensor:
    return x.clone()


@kernel("copy_", mixed=True)
def copy_(x: Tensor, src: Tensor) -> Tensor:
    return x.copy_(src)


@kernel("cat")
def cat(xs: list[Tensor], axis: int) -> Tensor:
    return torch.cat(xs, axis)


@kernel("stack")
def stack(xs: list[Tensor], axis: int) -> Tensor:
    return torch.stack(xs, axis)


@kernel("split_with_sizes")
def split_with_sizes(x: Tensor, split_sizes: list[int], axis: int) -> list[Tensor]:
    return list(x.split_with_sizes(split_sizes, axis))


@kernel("slice")
def take_slice(x: Tensor, axis: int, start: int | None, end: int | None, step: int) -> Tensor:
    return torch.ops.aten.slice.Tensor(x, axis, start, end, step)


def _copyable(x: Tensor) -> Tensor:
    """Torch's scatters copy all the memory that x is a view of, which may be gigabytes of gaps."""
    is_mostly_gaps = x.untyped_storage().nbytes() > max(2**30, 16 * x.nbytes)
    return x.contiguous() if is_mostly_gaps else x


@kernel("slice_scatter")
def slice_scatter(
    x: Tensor, src: Tensor, axis: int, start: int | None, end: int | None, step: int
) -> Tensor:
    return _copyable(x).slice_scatter(src, axis, start, end, step)


@kernel("select")
def select(x: Tensor, axis: int, index: int) -> Tensor:
    return x.select(axis, index)


@kernel("select_scatter")
def select_scatter(x: Tensor, src: Tensor, axis: int, index: int) -> Tensor:
    return _copyable(x).select_scatter(src, axis, index)


@kernel("permute")
def permute(x: Tensor, axes: list[int]) -> Tensor:
    return x.permute(axes)


@kernel("expand")
def expand(x: Tensor, size: list[int]) -> Tensor:
    return x.expand(size)


@kernel("repeat")
def repeat(x: Tensor, repeats: list[int]) -> Tensor:
    return x.repeat(repeats)


@kernel("flip")
def flip(x: Tensor, axes: list[int]) -> Tensor:
    return x.flip(axes)


@kernel("roll")
def roll(x: Tensor, shifts: list[int], axes: list[int]) -> Tensor:
    return x.roll(shifts, axes)


@kernel("view")
def view(x: Tensor, size: list[int]) -> Tensor:
    return x.reshape(size)


@kernel("squeeze")
def squeeze(x: Tensor, axes: list[int] | None) -> Tensor:
    return x.squeeze() if axes is None else x.squeeze(axes)


@kernel("unsqueeze")
def unsqueeze(x: Tensor, axis: int) -> Tensor:
    return x.unsqueeze(axis)


@kernel("diagonal")
def diagonal(x: Tensor, offset: int, axis1: int, axis2: int) -> Tensor:
    return x.diagonal(offset, axis1, axis2)


@kernel("as_strided")
def as_strided(x: Tensor, size: list[int], stride: list[int], storage_offset: int) -> Tensor:
    # torch counts from the start of the memory, which in a fresh copy is the start of x.
    fresh = x.clone(memory_format=torch.contiguous_format)
    return fresh.as_strided(size, stride, storage_offset)


@kernel("constant_pad_nd")
def constant_pad_nd(x: Tensor, pad: list[int], value: float) -> Tensor:
    return torch.constant_pad_nd(x, pad, value)


def _register_pad(name: str) -> None:
    function = getattr(torch.ops.aten, name).default
    kernel(name)(lambda x, padding: function(x, padding))


for _rank in (1, 2, 3):
    _register_pad(f"reflection_pad{_rank}d")
    _register_pad(f"replication_pad{_rank}d")


@kernel("tril")
def tril(x: Tensor, diagonal: int) -> Tensor:
    return x.tril(diagonal)


@kernel("triu")
def triu(x: Tensor, diagonal: int) -> Tensor:
    return x.triu(diagonal)


@kernel("full")
def full(size: list[int], fill_value: float, output_dtypes: dict[str, str]) -> Tensor:
    return torch.full(size, fill_value, dtype=getattr(torch, output_dtypes["out"]))


@kernel("arange")
def arange(start: float, end: float, step: float, output_dtypes: dict[str, str]) -> Tensor:
    return torch.arange(start, end, step, dtype=getattr(torch, output_dtypes["out"]))
