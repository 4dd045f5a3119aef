"""A NumPy array on which a reference's own casts to a narrower float give float64."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from opcheck.tensors.nested import map_nested

_NARROW = ("float32", "float16", "bfloat16")


def lifted(value: Any) -> Any:
    """What leaves the array behind, as `np.asarray` does, is not lifted."""
    return map_nested(lambda array: array.view(_lifting(array.__class__)), value, np.ndarray)


def _wide(dtype: Any) -> Any:
    return np.float64 if dtype is not None and np.dtype(dtype).name in _NARROW else dtype


@lru_cache(maxsize=8)
def _lifting(base: Any) -> Any:
    """A subclass of `base`, since the oracle may have handed over a subclass of its own."""
    if hasattr(base, "_unlifted"):
        return base

    class Lifted(base):  # type: ignore[misc]
        _unlifted = base

        def astype(self, dtype: Any, *args: Any, **options: Any) -> Any:
            return super().astype(_wide(dtype), *args, **options)

        def __array_ufunc__(self, ufunc: Any, method: str, *inputs: Any, **options: Any) -> Any:
            return _apply(getattr(ufunc, method), inputs, options)

        def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
            return _apply(function, args, options)

    return Lifted


def _apply(function: Callable[..., Any], args: Any, options: dict[str, Any]) -> Any:
    def plain(array: Any) -> Any:
        return array.view(getattr(array, "_unlifted", type(array)))

    args, options = map_nested(plain, (args, options), np.ndarray)
    options = {name: _wide(value) if name == "dtype" else value for name, value in options.items()}
    return lifted(function(*args, **options))
