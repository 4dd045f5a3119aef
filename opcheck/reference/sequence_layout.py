"""Ops that move the rows of sequences about, and compute nothing."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged, Tensor, offsets_from, values_of


def places(lengths: Array) -> tuple[Array, Array]:
    """For each packed row, its sequence n and its step t within that sequence."""
    n = np.repeat(np.arange(len(lengths)), lengths)
    return n, np.arange(len(n)) - offsets_from(lengths)[n]


def sequence_expand_as(x: Tensor, y: Ragged[Array]) -> Ragged[Array]:
    """Row n of x fills sequence n of y."""
    (lengths,) = y.lengths
    return Ragged(np.repeat(values_of(x), lengths, axis=0), y.offsets)


def sequence_pad(x: Ragged[Array], pad_value: float, padded_length: int) -> tuple[Array, Array]:
    """out[n, t] is step t of sequence n, or pad_value past its end."""
    (lengths,) = x.lengths
    steps = lengths.max(initial=0) if padded_length == -1 else padded_length
    out = np.full((len(lengths), steps, *x.values.shape[1:]), pad_value, dtype=float)
    out[places(lengths)] = x.values
    return out, lengths


def sequence_unpad(x: Array, length: Array) -> Ragged[Array]:
    """Sequence n is x[n, :length[n]]. Rows that would be scalars get a width of 1."""
    return Ragged(np.atleast_3d(x)[places(length)], [offsets_from(length)])


def sequence_reverse(x: Ragged[Array]) -> Ragged[Array]:
    """Step t of a sequence of length L is its step L - 1 - t."""
    (offsets,) = x.offsets
    n, t = places(*x.lengths)
    return Ragged(x.values[offsets[n + 1] - 1 - t], x.offsets)


def sequence_concat(xs: list[Ragged[Array]]) -> Ragged[Array]:
    """All the rows, sorted by their sequence and otherwise left in their order."""
    rows = np.concatenate([x.values for x in xs])
    sequence = np.concatenate([places(*x.lengths)[0] for x in xs])
    offsets = np.sum([x.offsets for x in xs], axis=0)
    return Ragged(rows[np.argsort(sequence, kind="stable")], offsets)


def sequence_slice(x: Ragged[Array], offset: Array, length: Array) -> Ragged[Array]:
    """Step t of sequence n is its step offset[n] + t, for t < length[n]."""
    (starts,) = x.offsets
    n, t = places(length)
    return Ragged(x.values[starts[n] + offset[n] + t], [offsets_from(length)])


def sequence_mask(length: Array, max_length: int) -> Array:
    """out[..., j] = j < length[...]."""
    steps = length.max(initial=0) if max_length == -1 else max_length
    return (np.arange(steps) < length[..., None]).astype(np.int64)


def sequence_reshape(x: Ragged[Array], new_dim: int) -> Ragged[Array]:
    """Each sequence keeps its values, in rows of new_dim."""
    (offsets,), (_, width) = x.offsets, x.values.shape
    return Ragged(x.values.reshape(-1, new_dim), [offsets * width // new_dim])
