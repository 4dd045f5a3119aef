"""Ops that reduce over each sequence of the last level."""

import torch
from torch import Tensor

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import (
    require,
    require_floats,
    require_ragged,
    widened,
)
from opcheck.backends.torch.kernels.sequence_layout import longest, places


def _pooled(values: Tensor, offsets: Tensor, lengths: Tensor, pool: str) -> Tensor:
    """The rows of empty sequences hold anything. `lengths` broadcasts against the result."""
    if not len(values):
        return values.sum(0)
    if pool in ("first", "last"):
        rows = offsets[:-1] if pool == "first" else offsets[1:] - 1
        return values.index_select(0, rows.clamp(0, len(values) - 1))
    if pool == "sqrt":
        total = torch.segment_reduce(widened(values), "sum", offsets=offsets)
        return (total / lengths.clamp(min=1).to(total.dtype).sqrt()).to(values.dtype)
    return torch.segment_reduce(values, pool, offsets=offsets)


@kernel("sequence_pool")
def sequence_pool(x: Ragged[Tensor], pool: str, pad_value: float) -> Tensor | Ragged[Tensor]:
    require_ragged("x", x, 1, 2)
    require_floats(x=x.values)
    require(pool in ("sum", "mean", "sqrt", "max", "first", "last"), f"there is no pool {pool!r}")
    *outer, offsets = x.offsets
    lengths = offsets.diff().view(-1, *[1] * (x.values.dim() - 1))
    pooled = _pooled(x.values, offsets, lengths, pool)
    # A statement of its own: torch.compile breaks its graph here, and would leave `where` out too.
    padding = pooled.new_tensor(pad_value)
    out = torch.where(lengths > 0, pooled, padding)
    return Ragged(out, outer) if outer else out


@kernel("sequence_softmax")
def sequence_softmax(x: Ragged[Tensor]) -> Ragged[Tensor]:
    require_ragged("x", x, 1, 2)
    require_floats(x=x.values)
    require(x.values.shape[1:] in ((), (1,)), "x must have one number in each row")
    lengths, where = x.lengths[-1], places(x.offsets[-1])
    padded = x.values.new_full((len(lengths), longest(lengths)), -torch.inf)
    out = padded.index_put_(where, x.values.flatten()).softmax(1)[where]
    return Ragged(out.view(x.values.shape), x.offsets)
