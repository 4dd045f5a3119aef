"""Ops that reduce over each sequence of the last level."""

import numpy as np

from opcheck.tensors.ragged import Array, Ragged, Tensor


def _filled(x: Ragged[Array]) -> tuple[Array, Array, Array]:
    """The sequences that have rows, with their starts and lengths; `reduceat` takes no others."""
    lengths = x.lengths[-1]
    n = np.flatnonzero(lengths)
    return n, x.offsets[-1][n], lengths[n]


def sequence_pool(x: Ragged[Array], pool: str, pad_value: float) -> Tensor:
    """One row for each sequence, of pad_value if it is empty. An outer level stays."""
    n, starts, lengths = _filled(x)
    out = np.full((len(x.lengths[-1]), *x.values.shape[1:]), pad_value, dtype=float)
    if pool == "first":
        out[n] = x.values[starts]
    elif pool == "last":
        out[n] = x.values[starts + lengths - 1]
    elif pool == "max":
        out[n] = np.maximum.reduceat(x.values, starts)
    else:
        divisor = {"sum": 1, "mean": lengths, "sqrt": np.sqrt(lengths)}[pool]
        out[n] = (np.add.reduceat(x.values, starts).T / divisor).T
    outer = x.offsets[:-1]
    return Ragged(out, outer) if outer else out


def sequence_softmax(x: Ragged[Array]) -> Ragged[Array]:
    """exp(x) / sum of exp(x), after taking each sequence's own maximum from it."""
    _, starts, lengths = _filled(x)

    def over_sequence(reduction: np.ufunc, rows: Array) -> Array:
        return np.repeat(reduction.reduceat(rows, starts), lengths, axis=0)

    weights = np.exp(x.values - over_sequence(np.maximum, x.values))
    return Ragged(weights / over_sequence(np.add, weights), x.offsets)
