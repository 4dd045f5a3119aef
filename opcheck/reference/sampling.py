"""Filtering the logits that a token is sampled from, and which filtered logits are right."""

import numpy as np

from opcheck.reference.softmax import softmax
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


def top_p_filter(logits: Array, top_p: Array) -> Array:
    """Keeps the logits that are no smaller than the one at which the sum reaches top_p."""
    descending = -np.sort(-logits)
    is_short = np.cumsum(softmax(descending, 1), axis=1) < top_p[:, None]
    last = is_short[:, :-1].sum(axis=1, keepdims=True)
    return np.where(logits >= np.take_along_axis(descending, last, axis=1), logits, -np.inf)


def wrong_nucleus(got: Array, logits: Array, top_p: Array) -> str:
    """Ties at the threshold may stay or go. Says what is wrong, if anything."""
    error = 4 * (8 + np.sqrt(logits.shape[1])) * FLOATS["float32"].roundoff  # of a float32 sum
    for row, (out, given, p) in enumerate(zip(got, logits, softmax(logits, 1), strict=True)):
        is_kept = out != -np.inf
        if (changed := np.flatnonzero(is_kept & (out != given))).size:
            token = changed[0]
            return f"row {row} has {out[token]} for token {token}; want {given[token]} or -inf"
        if not is_kept.any():
            return f"row {row} keeps no token"
        least = given[is_kept].min()
        if (skipped := np.flatnonzero(~is_kept & (given > least))).size:
            return f"row {row} drops token {skipped[0]}, but keeps a less likely one"
        kept, above = p[is_kept].sum(), p[given > least].sum()
        keeps = f"with a top_p of {top_p[row]:.6g}, row {row} keeps {is_kept.sum()} tokens"
        if kept < top_p[row] - error:
            return f"{keeps}, which have only {kept:.6g}"
        if above > top_p[row] + error:
            return f"{keeps}, but the first {(given > least).sum()} already have {above:.6g}"
    return ""
