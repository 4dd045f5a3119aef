"""The activations that ops name in their attributes: exact, and never clamped."""

from collections.abc import Callable

import numpy as np

from opcheck.tensors.ragged import Array


def sigmoid(z: Array) -> Array:
    return 1 / (1 + np.exp(-z))


ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "identity": lambda z: z,
    "relu": lambda z: np.maximum(z, 0),
    "sigmoid": sigmoid,
    "tanh": np.tanh,
}
