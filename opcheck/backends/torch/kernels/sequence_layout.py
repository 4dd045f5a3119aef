"""Ops that move the rows of sequences about, and compute nothing.

torch.compile skips a function that neither takes a plain tensor nor names `torch`, and one that
reads a tensor's value inside a loop. These kernels are written to be neither.
"""

import torch
from torch import Tensor
from torch.nn import functional

from opcheck import Ragged
from opcheck.backends.torch.kernels import kernel
from opcheck.backends.torch.kernels.arguments import (
    require,
    require_floats,
    require_ragged,
    require_shape,
    widened,
)


def _offsets(lengths: Tensor) -> Tensor:
    return functional.pad(lengths.cumsum(0), (1, 0))


def places(offsets: Tensor) -> tuple[Tensor, Tensor]:
    """For each packed row, its sequence n and its step t within that sequence."""
    n = torch.repeat_interleave(offsets.diff())
    return n, torch.arange(len(n), device=n.device) - offsets[n]


def longest(lengths: Tensor) -> int:
    return max(0, int(lengths.max())) if lengths.numel() else 0


def copies(values: Tensor, rows: Tensor) -> Tensor:
    """Widened for the backward pass, which adds up the gradients of all copies of a row."""
    return widened(values).index_select(0, rows).to(values.dtype)


def _require_rows(name: str, tensor: Ragged[Tensor]) -> None:
    require_ragged(name, tensor)
    require_floats(**{name: tensor.values})
    require(tensor.values.dim() >= 2, f"{name} must have at least two axes")


def _require_counts(name: str, counts: Tensor, sequences: int) -> None:
    require(not counts.is_floating_point(), f"{name} must hold integers")
    require_shape(name, counts, sequences)
    require((counts >= 0).all(), f"{name} must not be negative")


@kernel("sequence_expand_as")
def sequence_expand_as(x: Tensor | Ragged[Tensor], y: Ragged[Tensor]) -> Ragged[Tensor]:
    require_ragged("y", y)
    rows, (lengths,) = x.values if isinstance(x, Ragged) else x, y.lengths
    require_floats(x=rows)
    require(rows.dim() >= 2, "x must have at least two axes")
    require(len(rows) == len(lengths), "x must have one row per sequence of y")
    return Ragged(copies(rows, torch.repeat_interleave(lengths)), y.offsets)


@kernel("sequence_pad")
def sequence_pad(x: Ragged[Tensor], pad_value: float, padded_length: int) -> tuple[Tensor, Tensor]:
    _require_rows("x", x)
    (lengths,) = x.lengths
    least = longest(lengths)
    steps = least if padded_length == -1 else padded_length
    require(steps >= least, f"padded_length must be -1 or at least {least}")
    where, fill = places(x.offsets[0]), x.values.new_tensor(pad_value)
    padding = fill.repeat(len(lengths), steps, *x.values.shape[1:])
    return torch.index_put(padding, where, x.values), lengths


@kernel("sequence_unpad")
def sequence_unpad(x: Tensor, length: Tensor) -> Ragged[Tensor]:
    require_floats(x=x)
    require(x.dim() >= 2, "x must have at least two axes")
    _require_counts("length", length, len(x))
    require(longest(length) <= x.shape[1], "a length must not exceed the padded length")
    offsets = _offsets(length)
    return Ragged(torch.atleast_3d(x)[places(offsets)], [offsets])


@kernel("sequence_reverse")
def sequence_reverse(x: Ragged[Tensor]) -> Ragged[Tensor]:
    _require_rows("x", x)
    (offsets,) = x.offsets
    n, t = places(offsets)
    return Ragged(torch.index_select(x.values, 0, offsets[n + 1] - 1 - t), x.offsets)


def _require_alike(xs: list[Ragged[Tensor]]) -> None:
    require(len(xs) >= 2, "xs must hold at least two tensors")
    for index, x in enumerate(xs):
        _require_rows(f"xs[{index}]", x)
        require(x.values.dtype == xs[0].values.dtype, "xs must have one dtype")
        require(len(x.offsets[0]) == len(xs[0].offsets[0]), "xs must have one number of sequences")


@kernel("sequence_concat")
def sequence_concat(xs: list[Ragged[Tensor]]) -> Ragged[Tensor]:
    _require_alike(xs)
    offsets = torch.stack([x.offsets[0] for x in xs])
    lengths = offsets.diff()
    # The pieces lie tensor by tensor, and are wanted sequence by sequence.
    starts = _offsets(lengths.flatten())[:-1].view(lengths.shape).t().flatten()
    piece, t = places(_offsets(lengths.t().flatten()))
    rows = torch.cat([x.values for x in xs])
    return Ragged(rows.index_select(0, starts[piece] + t), [offsets.sum(0)])


@kernel("sequence_slice")
def sequence_slice(x: Ragged[Tensor], offset: Tensor, length: Tensor) -> Ragged[Tensor]:
    _require_rows("x", x)
    (available,) = x.lengths
    _require_counts("offset", offset, len(available))
    _require_counts("length", length, len(available))
    require((length <= available - offset).all(), "a slice must lie inside its sequence")
    offsets = _offsets(length)
    n, t = places(offsets)
    return Ragged(x.values.index_select(0, (x.offsets[0][:-1] + offset)[n] + t), [offsets])


@kernel("sequence_mask")
def sequence_mask(length: Tensor, max_length: int) -> Tensor:
    require(not length.is_floating_point(), "length must hold integers")
    require(length.dim() >= 1, "length must have at least one axis")
    require(max_length == -1 or max_length >= 1, "max_length must be -1 or at least 1")
    steps = longest(length) if max_length == -1 else max_length
    return (torch.arange(steps, device=length.device) < length[..., None]).long()


@kernel("sequence_reshape")
def sequence_reshape(x: Ragged[Tensor], new_dim: int) -> Ragged[Tensor]:
    _require_rows("x", x)
    require(x.values.dim() == 2, "x must have two axes")
    require(new_dim >= 1, "new_dim must be at least 1")
    elements = x.offsets[0] * x.values.shape[1]
    require((elements % new_dim == 0).all(), f"every sequence must fill rows of {new_dim}")
    out = torch.reshape(x.values, (x.values.numel() // new_dim, new_dim))
    return Ragged(out, [elements // new_dim])
