"""Runs a NumPy reference as if each of its steps rounded, to see how far its outputs then move."""

import copy
from typing import Any

import numpy as np

from opcheck.oracle.reference import Reference
from opcheck.tensors.nested import map_nested
from opcheck.tensors.ragged import Array

# These select a value or give a whole number, and so never round.
_EXACT = {
    *(np.maximum, np.minimum, np.fmax, np.fmin, np.negative, np.positive, np.absolute, np.fabs),
    *(np.sign, np.copysign, np.floor, np.ceil, np.rint, np.trunc, np.floor_divide, np.heaviside),
}


def with_rounding(reference: Reference, size: float, rng: np.random.Generator) -> Reference:
    """Each ufunc's float result is multiplied by `1 + size * normal`.

    A step on plain arrays, as after `np.asarray`, stays exact, which only narrows the allowance.
    """

    class Noisy(np.ndarray[Any, Any]):
        def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
            inputs, options = map_nested(np.asarray, (inputs, options), np.ndarray)
            result = getattr(ufunc, method)(*inputs, **options)
            if getattr(result, "dtype", None) != np.float64:
                return result
            result = np.asarray(result)
            if ufunc not in _EXACT and ufunc.__name__ != "clip":
                result *= 1 + size * rng.standard_normal(result.shape)
            return noisy(result)

        def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
            result = super().__array_function__(function, types, args, kwargs)
            return map_nested(noisy, result, np.ndarray)

    def noisy(array: Array) -> Array:
        return array.view(Noisy) if array.dtype == np.float64 else array

    rounding = copy.copy(reference)
    rounding.function = lambda **named: reference.function(**map_nested(noisy, named, np.ndarray))
    return rounding
