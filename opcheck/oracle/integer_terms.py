"""Integer inputs that stand for values, such as quantised weights, as terms of a sum."""

import math
from collections.abc import Callable, Mapping

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.tensors.dtypes import QUANTISED, name_of, widen
from opcheck.tensors.ragged import Array, Tensor, values_of

_VALUES = (*QUANTISED, "int16", "uint16")  # wider integers are taken for indices


class IntegerTerms:
    """`outputs_at` calls the reference with other values in some of the inputs."""

    def __init__(
        self,
        inputs: Mapping[str, Tensor],
        outputs: Mapping[str, Array],
        outputs_at: Callable[[Mapping[str, Array]], Mapping[str, Array]],
        rng: Callable[[], np.random.Generator],
    ) -> None:
        arrays = {key: values_of(tensor) for key, tensor in inputs.items() if outputs}
        integers = {
            k: widen(x) for k, x in arrays.items() if x.size and name_of(x.dtype) in _VALUES
        }
        self.growth: dict[str, float] = {}  # by output, as for floats
        self._sizes: dict[str, Array] = {}
        if not integers:
            return
        draws = rng()
        for key, x in integers.items():
            moved, at = x.copy(), int(draws.random() * x.size)
            moved.flat[at] = x.min() if x.flat[at] == x.max() else x.max()
            self._count(x.size, outputs, outputs_at({key: moved}))
        sums = [key for key, factor in self.growth.items() if factor > 2]
        # An integer cannot be nudged, and a sum that happens to cancel hides how large its terms
        # are. The same integers in another order show it.
        for _ in range(2 if sums else 0):
            shifts = {key: 1 + int(draws.random() * (x.size - 1)) for key, x in integers.items()}
            after = outputs_at({key: np.roll(x, shifts[key]) for key, x in integers.items()})
            for key in after.keys() & sums:
                self._sizes[key] = np.maximum(self._sizes.get(key, 0), np.abs(finite(after[key])))

    def _count(self, size: int, before: Mapping[str, Array], after: Mapping[str, Array]) -> None:
        """The terms, by how many outputs follow one element of an input of this size."""
        for key in before.keys() & after.keys():
            with np.errstate(all="ignore"):
                count = int(np.count_nonzero(finite(after[key] - before[key])))
            terms = size * max(count, 1) / max(before[key].size, 1)
            self.growth[key] = max(self.growth.get(key, 1.0), math.sqrt(terms))

    def raised(self, sensitivity: dict[str, Array]) -> dict[str, Array]:
        """The outputs' sensitivity to the floats, or the size of these terms if that is more."""
        sizes = self._sizes.items()
        return sensitivity | {key: np.asarray(np.maximum(sensitivity[key], y)) for key, y in sizes}
