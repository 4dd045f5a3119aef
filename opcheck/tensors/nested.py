"""Applies a function to every array among a call's arguments or results."""

from collections.abc import Callable, Mapping
from typing import Any

from opcheck.tensors.ragged import Ragged


def map_nested(function: Callable[[Any], Any], value: Any, kind: type) -> Any:
    """The same lists, tuples, dicts and Ragged, with each item of this `kind` replaced."""
    if isinstance(value, kind):
        return function(value)
    if isinstance(value, Ragged):
        values, offsets = map_nested(function, (value.values, value.offsets), kind)
        return Ragged(values, offsets)
    if isinstance(value, Mapping):
        return {name: map_nested(function, item, kind) for name, item in value.items()}
    if isinstance(value, list | tuple):
        items = [map_nested(function, item, kind) for item in value]
        if hasattr(value, "_fields"):  # a named tuple, such as np.linalg gives
            return type(value)(*items)
        return items if isinstance(value, list) else tuple(items)
    return value
