"""Softmax and its logarithms. Each shifts x by its maximum, so that exp stays in range."""

import numpy as np

from opcheck.tensors.ragged import Array


def _peak(x: Array, axis: int) -> Array:
    return x.max(axis, keepdims=True, initial=-np.inf)


def softmax(x: Array, axis: int) -> Array:
    """exp(x) / sum of exp(x)."""
    weights = np.exp(x - _peak(x, axis))
    return weights / weights.sum(axis, keepdims=True)


def log_softmax(x: Array, axis: int) -> Array:
    """x - log(sum of exp(x))."""
    shifted = x - _peak(x, axis)
    return shifted - np.log(np.exp(shifted).sum(axis, keepdims=True))


def logsumexp(x: Array, axis: int, keepdims: bool) -> Array:
    """log(sum of exp(x))."""
    peak = _peak(x, axis)
    below = np.where(x == peak, 0, x - peak)  # an infinite peak minus itself would be NaN
    out = peak + np.log(np.exp(below).sum(axis, keepdims=True))
    return out if keepdims else out.squeeze(axis)
