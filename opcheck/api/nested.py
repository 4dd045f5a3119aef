"""Tensors inside tuples, lists and dicts. Each goes by its path: `cache.0`, `state.key`."""

import copy
import sys
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np


def is_torch(value: object) -> bool:
    """Without importing torch, since no tensor can exist before that."""
    return "torch" in sys.modules and isinstance(value, sys.modules["torch"].Tensor)


def is_tensor(value: object) -> bool:
    return isinstance(value, np.ndarray) or is_torch(value)


def _items(value: Any) -> list[tuple[Any, Any]]:
    if isinstance(value, Mapping):
        return list(value.items())
    return list(enumerate(value)) if isinstance(value, list | tuple) else []


def leaves(value: Any, path: str) -> dict[str, Any]:
    if not isinstance(value, Mapping | list | tuple):
        return {path: value}
    found: dict[str, Any] = {}
    for step, item in _items(value):
        found |= leaves(item, _joined(path, step))
    return found


def rebuilt(value: Any, path: str, replace: Callable[[str, Any], Any]) -> Any:
    """The same structure, with `replace(path, tensor)` in place of each tensor."""
    if is_tensor(value):
        return replace(path, value)
    if not any(map(is_tensor, leaves(value, path).values())):
        return copy.copy(value) if type(value) in (list, dict) else value
    items = {step: rebuilt(item, _joined(path, step), replace) for step, item in _items(value)}
    if isinstance(value, Mapping):
        return items
    if hasattr(value, "_fields"):  # a named tuple
        return type(value)(*items.values())
    return list(items.values()) if isinstance(value, list) else tuple(items.values())


def _joined(path: str, step: object) -> str:
    """Brackets in a name would make it an item of one of a spec's lists."""
    name = str(step).replace("[", "(").replace("]", ")")
    return f"{path}.{name}" if path else name


def outputs_in(returned: Any) -> dict[str, Any]:
    """One tensor is `out`, a tuple holds `out.0`, `out.1`, and a dict gives its own names."""
    found = leaves(returned, "" if isinstance(returned, Mapping) else "out")
    return {name: value for name, value in found.items() if value is not None}
