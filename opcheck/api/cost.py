"""How much a reference would compute at a large size, judged from two calls at small ones.

Nothing else says that attention is quadratic in its length, and running out of memory would end
the caller's process.
"""

import math
import tracemalloc
from collections.abc import Mapping

from opcheck.api.pair import Pair
from opcheck.tensors.dtypes import widen
from opcheck.tensors.ragged import Array

_MOST_ELEMENTS, _MOST_STEPS = 2**26, 5000  # of all intermediates together


def is_affordable(
    pair: Pair, small: Mapping[str, Array], doubled: Mapping[str, Array], factor: float
) -> bool:
    """The large sizes are `factor` times those of `doubled`."""
    try:
        first, second = _intermediates(pair, small), _intermediates(pair, doubled)
    except Exception:
        return False

    def extrapolated(before: int, after: int) -> float:
        return after * factor ** max(math.log2(max(after, 1) / max(before, 1)), 0)

    if len(first) == len(second):
        return sum(map(extrapolated, first, second)) <= _MOST_ELEMENTS
    # It loops over that axis in Python.
    is_short = extrapolated(len(first), len(second)) <= _MOST_STEPS
    return is_short and extrapolated(sum(first), sum(second)) <= _MOST_ELEMENTS


def _intermediates(pair: Pair, inputs: Mapping[str, Array]) -> list[int]:
    """The number of elements of each. NumPy shows only the most that it held at once."""
    if pair.in_torch:
        from opcheck.api.torch_side import Counting
        from opcheck.backends.torch.reference import TorchReference

        counting = Counting()
        TorchReference(pair.reference, lambda: counting)(**{k: widen(x) for k, x in inputs.items()})
        return counting.sizes
    was_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        pair.widely(inputs)
        return [(tracemalloc.get_traced_memory()[1] - before) // 8]
    finally:
        if not was_tracing:
            tracemalloc.stop()
