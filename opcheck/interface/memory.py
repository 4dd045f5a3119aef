"""How tensors lie in memory when a kernel gets them: in odd layouts, or poisoned and fenced."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from opcheck.interface.backend import Backend
from opcheck.interface.calls import TensorMeta
from opcheck.tensors.dtypes import is_float, numpy_dtype
from opcheck.tensors.ragged import Array

LAYOUTS = ("transposed", "sliced", "padded", "channels-last")
BROADCAST = "stride-0"
_ALIGNMENT = 256  # elements; keeps a view as well aligned as its allocation
_POISON = 0xFF  # a NaN in every float dtype, and not the one that arithmetic makes
_INTEGER_POISON = 0xA5
_GUARD = 0x3C  # a small number in every float dtype, so that `+=` on it shows as well


def _strides(shape: tuple[int, ...], order: list[int], step: int = 1, pad: int = 0) -> list[int]:
    """`order` lists the axes from the slowest to the fastest."""
    strides = [0] * len(shape)
    for axis in reversed(order):
        strides[axis] = step
        step, pad = step * shape[axis] + pad, 0
    return strides


@lru_cache(maxsize=1024)
def strides_of(shape: tuple[int, ...], layout: str) -> list[int] | None:
    """None where the layout is no different from the contiguous one."""
    axes = list(range(len(shape)))
    if not shape or not all(shape) or (layout == "channels-last" and len(shape) < 3):
        return None
    plain = _strides(shape, axes)
    strides = {
        "transposed": _strides(shape, axes[::-1]),
        "sliced": _strides(shape, axes, step=2),
        "padded": _strides(shape, axes, pad=8),
        "channels-last": _strides(shape, [0, *axes[2:], *axes[1:2]]),
        BROADCAST: [0, *plain[1:]],
    }[layout]
    return strides if any(strides[a] != plain[a] for a in axes if shape[a] > 1) else None


def _poison(size: int, dtype: np.dtype[Any]) -> Array:
    array = np.empty(size, dtype)
    array.view(np.uint8)[:] = _POISON if is_float(array) else _INTEGER_POISON
    return array


def lay_out(backend: Backend, array: Array, layout: str | None) -> Any:
    """The array in the backend's own type. Any gaps hold NaN, or 0 between integers."""
    if layout is None or (strides := strides_of(array.shape, layout)) is None:
        return backend.wrap(array)
    # Never shorter than the array, so that a kernel which ignores strides reads wrongly but safely.
    span = max(array.size, 1 + sum((n - 1) * s for n, s in zip(array.shape, strides, strict=True)))
    size = _ALIGNMENT + span
    flat = _poison(size, array.dtype) if is_float(array) else np.zeros(size, array.dtype)
    Backend.view(backend, flat, array.shape, strides, _ALIGNMENT)[...] = array
    return backend.view(backend.wrap(flat), array.shape, strides, _ALIGNMENT)


def differing(a: Array, b: Array) -> Array:
    """Where two arrays of one shape and dtype differ in their bits."""
    bits = f"u{a.dtype.itemsize}"
    return np.asarray(a.view(bits) != b.view(bits))


@dataclass(frozen=True)
class Buffer:
    """A poisoned tensor for a kernel to fill, between two fences."""

    backend: Backend
    tensor: Any
    whole: Any
    before: Array
    fence: int

    @classmethod
    def allocate(cls, backend: Backend, meta: TensorMeta) -> "Buffer":
        size, row = math.prod(meta.shape), math.prod(meta.shape[1:])
        fence = _ALIGNMENT * (4 + min(8 * row, 2**18) // _ALIGNMENT)
        before = _poison(size + 2 * fence, numpy_dtype(meta.dtype))
        before[:fence].view(np.uint8)[:] = before[fence + size :].view(np.uint8)[:] = _GUARD
        whole = backend.wrap(before)
        strides = _strides(tuple(n or 1 for n in meta.shape), list(range(len(meta.shape))))
        return cls(backend, backend.view(whole, meta.shape, strides, fence), whole, before, fence)

    def inspect(self, name: str) -> tuple[Array, list[str]]:
        """The elements that were not written, and what was written outside."""
        written = differing(self.backend.unwrap(self.whole), self.before)
        overruns = [
            f"{name}: {side.sum()} element(s) written {where}, "
            f"up to {np.flatnonzero(side)[-1] + 1} away"
            for where, side in (
                ("before its start", written[: self.fence][::-1]),
                ("past its end", written[-self.fence :]),
            )
            if side.any()
        ]
        inside = written[self.fence : -self.fence]
        return np.asarray(~inside.reshape(tuple(self.tensor.shape))), overruns
