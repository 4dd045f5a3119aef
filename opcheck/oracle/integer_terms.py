"""Integer inputs that stand for values, such as quantised weights, as terms of a sum."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.tensors.ragged import Array

# From some inputs on other values to the outputs; nothing, if the reference refuses those.
OutputsAt = Callable[[Mapping[str, Array]], Mapping[str, Array]]


def growth(
    outputs_at: OutputsAt,
    integers: Mapping[str, Array],
    outputs: Mapping[str, Array],
    rng: np.random.Generator,
) -> dict[str, float]:
    """As for floats: changes an element, and counts the terms by how many outputs follow."""
    found = dict.fromkeys(outputs, 1.0)
    for key, x in integers.items():
        moved, at = x.copy(), int(rng.random() * x.size)
        moved.flat[at] = x.min() if x.flat[at] == x.max() else x.max()
        after = outputs_at({key: moved})
        for name in outputs.keys() & after.keys():
            with np.errstate(all="ignore"):
                count = np.count_nonzero(finite(after[name] - outputs[name]))
            terms = x.size * max(int(count), 1) / max(outputs[name].size, 1)
            found[name] = max(found[name], math.sqrt(terms))
    return found


def sizes(
    outputs_at: OutputsAt, integers: Mapping[str, Array], rng: np.random.Generator
) -> dict[str, Array]:
    """How large each output gets with the same integers in another order.

    An integer cannot be nudged, and a sum that happens to cancel hides how large its terms are.
    """
    found: dict[str, Array] = {}
    for _ in range(2):
        moved = {
            key: np.roll(x, 1 + int(rng.random() * max(x.size - 1, 1)))
            for key, x in integers.items()
        }
        for key, values in outputs_at(moved).items():
            found[key] = np.maximum(found.get(key, 0.0), np.abs(finite(values)))
    return found
