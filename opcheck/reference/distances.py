"""Distances between the rows of matrices."""

import numpy as np

from opcheck.tensors.ragged import Array


def _norms(differences: Array, p: float) -> Array:
    sizes = np.abs(differences)
    if p == 0:
        return np.sign(sizes).sum(-1)
    if p == np.inf:
        return sizes.max(-1, initial=0)
    return (sizes**p).sum(-1) ** (1 / p)


def cdist(x: Array, y: Array, p: float) -> Array:
    """out[..., i, j] is the p-norm of x[..., i, :] - y[..., j, :]."""
    return _norms(x[..., None, :] - y[..., None, :, :], p)


def pdist(x: Array, p: float) -> Array:
    """The p-norm of x[i] - x[j] for all i < j, with j changing fastest."""
    first, second = np.triu_indices(len(x), 1)
    return _norms(x[first] - x[second], p)
