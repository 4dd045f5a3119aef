"""Runs a NumPy reference as if each of its steps rounded, to see how far its outputs then move."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np

from opcheck.oracle.reference import Reference
from opcheck.tensors.ragged import Ragged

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
            options = {name: _map(_plain, value) for name, value in options.items()}
            result = getattr(ufunc, method)(*map(_plain, inputs), **options)
            if getattr(result, "dtype", None) != np.float64:
                return result
            result = np.asarray(result)
            if ufunc not in _EXACT and ufunc.__name__ != "clip":
                result *= 1 + size * rng.standard_normal(result.shape)
            return noisy(result)

        def __array_function__(self, function: Any, types: Any, args: Any, kwargs: Any) -> Any:
            return _map(noisy, super().__array_function__(function, types, args, kwargs))

    def noisy(value: Any) -> Any:
        is_float = isinstance(value, np.ndarray) and value.dtype == np.float64
        return value.view(Noisy) if is_float else value

    rounding = copy.copy(reference)
    rounding.function = lambda **arguments: reference.function(
        **{name: _map(noisy, value) for name, value in arguments.items()}
    )
    return rounding


def _plain(value: Any) -> Any:
    return value.view(np.ndarray) if isinstance(value, np.ndarray) else value


def _map(function: Callable[[Any], Any], value: Any) -> Any:
    if isinstance(value, Ragged):
        return Ragged(function(value.values), value.offsets)
    if type(value) in (list, tuple):
        return type(value)(_map(function, item) for item in value)
    return function(value)
