"""Activations that multiply x by a gate between 0 and 1."""

import math

import numpy as np

from opcheck.reference.activations import sigmoid
from opcheck.tensors.ragged import Array


def _erfc(z: Array) -> Array:
    return np.fromiter(map(math.erfc, z.ravel().tolist()), float).reshape(z.shape)


def gelu(x: Array, approximate: bool) -> Array:
    """x * (1 + erf(x / sqrt(2))) / 2, or the same with a tanh in place of the erf."""
    # 1 + tanh(z) = 2 sigmoid(2 z) and 1 + erf(z) = erfc(-z), which do not cancel below zero.
    if approximate:
        return x * sigmoid(2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x))
    return x * (_erfc(-x / math.sqrt(2)) / 2)


def silu(x: Array) -> Array:
    return x * sigmoid(x)


def swiglu(gate: Array, up: Array) -> Array:
    return silu(gate) * up
