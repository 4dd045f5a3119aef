"""Convolution over a window of rows."""

import numpy as np

from opcheck.reference.sequence_layout import places
from opcheck.tensors.ragged import Array, Ragged


def sequence_conv(
    x: Ragged[Array], weight: Array, context_length: int, context_start: int | None
) -> Ragged[Array]:
    """out[t] = sum over k of x[t + context_start + k] @ block k of weight, within each sequence."""
    start = -(context_length // 2) if context_start is None else context_start
    (lengths,), (rows, channels) = x.lengths, x.values.shape
    n, t = places(lengths)
    steps = t[:, None] + start + np.arange(context_length)
    row, k = np.nonzero((steps >= 0) & (steps < lengths[n, None]))
    windows = np.zeros((rows, context_length, channels))
    windows[row, k] = x.values[row + start + k]
    return Ragged(windows.reshape(rows, len(weight)) @ weight, x.offsets)
