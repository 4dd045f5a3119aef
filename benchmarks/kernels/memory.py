"""Turns an op's function into a kernel, and plants the faults that lie around its arithmetic."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import torch
from torch import Tensor

from benchmarks.kernels.machine import Machine, Style, with_grad, with_values
from benchmarks.kernels.registry import Op
from opcheck import Ragged, TorchBackend
from opcheck.tensors.ragged import map_values, values_of
from opcheck.tensors.ragged import with_values as under_lod

_VECTOR = 8
_BUFFER_FAULTS = ("skips_empty_rows", "skips_last_row", "stores_whole_vectors", "adds_to_buffer")


def _is_float(argument: object) -> bool:
    values = values_of(argument)
    return isinstance(values, Tensor) and values.is_floating_point()


def _as_if_contiguous(x: Tensor) -> Tensor:
    return x.as_strided(x.shape, torch.empty(x.shape, device="meta").stride())


def _scaled_in_place(x: Tensor) -> Tensor:
    kept = x.clone()
    x.data.mul_(0.5) if all(x.stride()) else None
    return kept


@dataclass
class Kernel:
    """Gives a tuple of outputs. What a fault keeps between calls lives as long as this does."""

    op: Op
    style: Style
    fault: str = ""
    _kept: dict = field(default_factory=dict)

    def __call__(self, buffers: dict[str, Tensor] | None = None, **arguments) -> tuple:
        floats = [name for name, each in arguments.items() if _is_float(each)]
        machine = Machine(self.style, values_of(arguments[floats[0]]).dtype, self.fault)
        given = dict(arguments)
        for name in floats:
            arguments[name] = map_values(
                lambda x, name=name: machine.load(self._read(name, x)), given[name]
            )
        results = self.op.function(machine, **arguments)
        first, *others = (
            map_values(machine.store, each)
            for each in (results if isinstance(results, tuple) else [results])
        )
        values = values_of(first)
        if self.fault in _BUFFER_FAULTS:
            buffer = next(iter(buffers.values())) if buffers else _allocate(values)
            values = self._fill(buffer, values, given[floats[0]])
        return under_lod(first, self._hand_over(values)), *others

    def _read(self, name: str, x: Tensor) -> Tensor:
        if self.fault == f"ignores_{name}_strides":
            return _as_if_contiguous(x)
        if self.fault == f"assumes_unpadded_{name}" and x.ndim and x.stride(-1) == 1:
            return _as_if_contiguous(x)
        if self.fault == f"overwrites_{name}":
            return with_values(x, _scaled_in_place)
        if self.fault == f"caches_{name}":
            packed = self._kept.setdefault((x.shape, x.dtype), x.detach().clone())
            return with_values(x, lambda _: packed.clone())
        return x

    def _hand_over(self, out: Tensor) -> Tensor:
        if self.fault == "ignores_cotangent_strides":
            return with_grad(out, _as_if_contiguous)
        if self.fault == "overwrites_cotangent":
            return with_grad(out, _scaled_in_place)
        if self.fault == "shares_its_output":
            shared = self._kept.setdefault((out.shape, out.dtype), torch.empty_like(out))
            return with_values(out, lambda out: shared.data.copy_(out))
        return out

    def _fill(self, buffer: Tensor, values: Tensor, x: Tensor | Ragged) -> Tensor:
        if self.fault == "adds_to_buffer":
            return buffer.add_(values)
        if self.fault == "stores_whole_vectors":
            end = buffer.storage_offset() + buffer.numel()
            buffer.data.as_strided([-buffer.numel() % _VECTOR], [1], end).zero_()
            return buffer.copy_(values)
        if self.fault == "skips_empty_rows":
            rows = x.lengths[-1] > 0
        else:  # two rows at a time, with nothing for the odd one out of a long run
            rows = torch.arange(len(values)) < len(values) - (len(values) > 32 and len(values) % 2)
        buffer[rows] = values[rows]
        return buffer

    def backend(self) -> TorchBackend:
        backend = TorchBackend(self.style.name, dtypes=self.style.dtypes)
        backend.kernel(self.op.name)(self._signature())
        return backend

    def _signature(self) -> Callable:
        """Only a kernel that names `buffers` is given them."""
        if self.fault in _BUFFER_FAULTS:
            return lambda buffers, **arguments: self(buffers, **arguments)
        return lambda **arguments: self(**arguments)


def _allocate(like: Tensor) -> Tensor:
    """With the slack that an allocator leaves, so that a stray write harms nothing."""
    size = math.prod(like.shape)
    return torch.empty(size + _VECTOR, dtype=like.dtype)[:size].view(like.shape)
