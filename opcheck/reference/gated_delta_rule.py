"""The recurrence of Gated DeltaNet, one row at a time."""

from itertools import pairwise

import numpy as np

from opcheck.tensors.ragged import Array, Ragged


def _unit(rows: Array) -> Array:
    return rows / np.sqrt((rows * rows).sum(axis=-1, keepdims=True) + 1e-6)


def gated_delta_rule(
    q: Ragged[Array],
    k: Ragged[Array],
    v: Ragged[Array],
    g: Ragged[Array],
    beta: Ragged[Array],
    initial_state: Array | None,
    scale: float | None,
    use_qk_l2norm: bool,
) -> tuple[Ragged[Array], Array]:
    """s = exp(g) s; s += outer(k, beta (v - k @ s)); out = scale q @ s."""
    (_, groups, width), (_, heads, columns), (offsets,) = q.values.shape, v.values.shape, q.offsets
    queries, keys = (
        np.repeat(_unit(each.values) if use_qk_l2norm else each.values, heads // groups, axis=1)
        for each in (q, k)
    )
    # Each of these is [rows, heads, 1, ...], so that one step is a product for all heads.
    queries, keys, values = queries[:, :, None], keys[:, :, None], v.values[:, :, None]
    decay, rate = np.exp(g.values)[:, :, None, None], beta.values[:, :, None, None]
    out, final_state = np.empty(values.shape), np.zeros((len(offsets) - 1, heads, width, columns))
    for n, (start, stop) in enumerate(pairwise(offsets)):
        state = final_state[n] if initial_state is None else initial_state[n]
        for t in range(start, stop):
            state = decay[t] * state
            state = state + keys[t].swapaxes(1, 2) * (rate[t] * (values[t] - keys[t] @ state))
            out[t] = queries[t] @ state
        final_state[n] = state
    return Ragged(out[:, :, 0] * (width**-0.5 if scale is None else scale), q.offsets), final_state
