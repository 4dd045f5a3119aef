"""The recurrence of a selective state-space model."""

from itertools import pairwise

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def selective_scan(
    x: Ragged[Array],
    delta: Ragged[Array],
    b: Ragged[Array],
    c: Ragged[Array],
    a: Array,
    h0: Array | None,
) -> tuple[Ragged[Array], Array]:
    """h = exp(delta[t] a) h + delta[t] x[t] b[t] and out[t] = h @ c[t], within each sequence."""
    (lengths,), (offsets,) = x.lengths, x.offsets
    decay = np.exp(delta.values[:, :, None] * a)
    drive = (delta.values * x.values)[:, :, None] * b.values[:, None, :]
    h = np.zeros((len(lengths), *a.shape)) if h0 is None else h0.copy()
    states = np.empty(drive.shape)
    for n, (start, stop) in enumerate(pairwise(offsets)):
        for t in range(start, stop):
            states[t] = h[n] = decay[t] * h[n] + drive[t]
    return Ragged((states * c.values[:, None, :]).sum(axis=2), x.offsets), h
