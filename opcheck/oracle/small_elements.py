"""The small results of an elementwise op, as a case without the huge ones beside them.

An allowance includes the size of the whole row, and a result near overflow excuses every miss.
Neither is right for an element that has nothing to do with its neighbours.
"""

import numpy as np

from opcheck.oracle.allowance import finite
from opcheck.oracle.oracle import Oracle
from opcheck.tensors.dtypes import cast, widen
from opcheck.tensors.ragged import Array, values_of, with_values

_HUGE = 2.0**12  # a result beyond this hides the errors of its neighbours
_SMALL = 2.0**8


def small_elements(oracle: Oracle, key: str) -> "SmallElements | None":
    """None unless this float output has both huge and small ones."""
    if oracle.peaks[key] <= _HUGE:
        return None
    is_small = np.abs(oracle.floats[key]) <= _SMALL
    return SmallElements(oracle, key, is_small) if is_small.any() else None


class SmallElements:
    """Every other element is replaced by the first small one, in the inputs and the output."""

    def __init__(self, oracle: Oracle, key: str, is_small: Array) -> None:
        self._whole, self._key, self.is_small = oracle, key, is_small
        self._first = int(np.argmax(is_small))
        self.want = _filled(oracle.floats[key], is_small, self._first)

    def among_right_ones(self, got: Array) -> Array:
        """A kernel's small elements, and the right value in place of each of the others."""
        return np.where(self.is_small, got, cast(self.want, self._whole.dtype_of(self._key)))

    def oracle(self) -> Oracle | None:
        """None unless the reference shows that neither kind of element depends on the other."""
        whole = self._whole
        largest = int(np.argmax(np.abs(finite(whole.floats[self._key]))))
        other = self._keeping(self.is_small, self._first)
        return other if other and self._keeping(~self.is_small, largest) else None

    def _keeping(self, kept: Array, index: int) -> Oracle | None:
        """With the element at `index` in place of the rest, if the output follows the inputs."""
        whole = self._whole
        arrays = {key: values_of(tensor) for key, tensor in whole.inputs.items()}
        changed = {k: _filled(x, kept, index) for k, x in arrays.items() if x.shape == kept.shape}
        after = whole.outputs_at({key: widen(x) for key, x in changed.items()}) if changed else {}
        want = _filled(whole.floats[self._key], kept, index)
        is_valid = after.keys() == whole.outputs.keys()
        if not is_valid or not np.array_equal(after[self._key], want, equal_nan=True):
            return None
        inputs = {key: with_values(whole.inputs[key], x) for key, x in changed.items()}
        other = whole.on(whole.inputs | inputs, whole.compute)
        other.outputs = {key: with_values(whole.outputs[key], y) for key, y in after.items()}
        other.output_shapes = whole.output_shapes
        return other


def _filled(values: Array, kept: Array, index: int) -> Array:
    return np.where(kept, values, values.flat[index])
