"""How tensors lie in memory when a kernel gets them: in odd layouts, or poisoned and guarded."""

import math
import tempfile
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from opcheck.interface.backend import Backend
from opcheck.interface.calls import TensorMeta
from opcheck.tensors.dtypes import CARRIERS, is_float, numpy_dtype
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View, packed_strides

LAYOUTS = ("transposed", "sliced", "padded", "channels-last")
BROADCAST = "stride-0"
_ALIGNMENT = 256  # elements; keeps a view as well aligned as its allocation
_SPARSE = 2**26  # elements; the gaps of a wider view hold zeros, and take no memory
# By size: a NaN in every float dtype, with bits that no arithmetic gives. All ones would not do,
# since that is torch's NaN in bfloat16.
_POISON = {1: 0xFF, 2: 2**16 - 0x1B, 4: 2**32 - 0x1B, 8: 2**64 - 0x1B}
_INTEGER_POISON = 0xA5
_GUARD_BYTE = 0x3C  # a small number in every float dtype, so that `+=` on it shows as well


@lru_cache(maxsize=1024)
def view_of(shape: tuple[int, ...], layout: str) -> View | None:
    """None where the layout is no different from the contiguous one."""
    axes = list(range(len(shape)))
    if not shape or not all(shape) or (layout == "channels-last" and len(shape) < 3):
        return None
    plain = packed_strides(shape)
    strides = {
        "transposed": packed_strides(shape, axes[::-1]),
        "sliced": packed_strides(shape, step=2),
        "padded": packed_strides(shape, pad=8),
        "channels-last": packed_strides(shape, [0, *axes[2:], *axes[1:2]]),
        BROADCAST: [0, *plain[1:]],
    }[layout]
    is_plain = all(strides[a] == plain[a] for a in axes if shape[a] > 1)
    return None if is_plain else View(tuple(strides), _ALIGNMENT)


def _poison(size: int, dtype: np.dtype[Any]) -> Array:
    array = np.empty(size, dtype)
    if is_float(array):
        array.view(f"u{dtype.itemsize}").fill(_POISON[dtype.itemsize])
    else:
        array.view(np.uint8).fill(_INTEGER_POISON)
    return array


@lru_cache(maxsize=1024)
def _extent(view: View, shape: tuple[int, ...]) -> tuple[int, bool]:
    return view.span(shape), view.may_overlap(shape)


def lay_out(backend: Backend, array: Array, view: View | None) -> Any:
    """The array in the backend's own type. Any gaps hold NaN, or 0 between integers."""
    if view is None:
        return backend.wrap(array)
    # Never shorter than the array, so that a kernel which ignores strides reads wrongly but safely.
    span, may_overlap = _extent(view, array.shape)
    size = max(view.offset + array.size, span)
    if is_sparse := size > max(_SPARSE, 16 * array.size):
        flat = _sparse_zeros(size, array.dtype)
    else:
        flat = _poison(size, array.dtype) if is_float(array) else np.zeros(size, array.dtype)
    placed = Backend.view(backend, flat, array.shape, view.strides, view.offset)
    placed[...] = array
    if may_overlap and differing(placed, array).any():
        return backend.wrap(array)  # a check has changed the values, and the view cannot hold them
    whole = backend.adopt(flat) if is_sparse else backend.wrap(flat)
    return backend.view(whole, array.shape, view.strides, view.offset)


def _sparse_zeros(size: int, dtype: np.dtype[Any]) -> Array:
    """A file with holes takes memory only where it is written, and no allocator poisons it."""
    with tempfile.TemporaryFile() as file:
        return np.asarray(np.memmap(file, dtype, "w+", shape=size))


def differing(a: Array, b: Array) -> Array:
    """Where two arrays of one shape and dtype differ in their bits."""
    bits = f"u{a.dtype.itemsize}"
    return np.asarray(a.view(bits) != b.view(bits))


@dataclass(frozen=True)
class Buffer:
    """A poisoned tensor for a kernel to fill, between two guards."""

    backend: Backend
    tensor: Any
    whole: Any
    before: Array
    guard: int

    @classmethod
    def allocate(cls, backend: Backend, meta: TensorMeta) -> "Buffer":
        size, row = math.prod(meta.shape), math.prod(meta.shape[1:])
        guard = _ALIGNMENT * (4 + min(8 * row, 2**18) // _ALIGNMENT)
        dtype = meta.dtype if backend.takes_numpy else CARRIERS.get(meta.dtype, meta.dtype)
        before = _poison(size + 2 * guard, numpy_dtype(dtype))
        before[:guard].view(np.uint8)[:] = before[guard + size :].view(np.uint8)[:] = _GUARD_BYTE
        whole = backend.wrap(before)
        strides = packed_strides(meta.shape)
        return cls(backend, backend.view(whole, meta.shape, strides, guard), whole, before, guard)

    def inspect(self, name: str) -> tuple[Array, list[str]]:
        """The elements that were not written, and what was written outside."""
        written = differing(self.backend.unwrap(self.whole), self.before)
        overruns = [
            f"{name}: {side.sum()} element(s) written {where}, "
            f"up to {np.flatnonzero(side)[-1] + 1} away"
            for where, side in (
                ("before its start", written[: self.guard][::-1]),
                ("past its end", written[-self.guard :]),
            )
            if side.any()
        ]
        inside = written[self.guard : -self.guard]
        return np.asarray(~inside.reshape(tuple(self.tensor.shape))), overruns
