"""Whether elements are in a set."""

import numpy as np

from opcheck.tensors.ragged import Array


def isin(x: Array, test_elements: Array, invert: bool) -> Array:
    return np.isin(x, test_elements, invert=invert)
