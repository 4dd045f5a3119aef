"""Lists of tensors, flattened: inside opcheck the items of `xs` go by the keys `xs[0]`, `xs[1]`."""

from collections.abc import Mapping
from typing import Any


def key_of(name: str, index: int) -> str:
    return f"{name}[{index}]"


def name_in(key: str) -> str:
    """The input or output that a key belongs to."""
    return key.partition("[")[0]


def flatten(named: Mapping[str, Any]) -> dict[str, Any]:
    flat = {}
    for name, value in named.items():
        if isinstance(value, list | tuple):
            flat.update({key_of(name, index): item for index, item in enumerate(value)})
        else:
            flat[name] = value
    return flat


def nest(flat: Mapping[str, Any]) -> dict[str, Any]:
    """Undoes `flatten`. The keys of a list must come in order."""
    named: dict[str, Any] = {}
    for key, value in flat.items():
        name = name_in(key)
        if name == key:
            named[name] = value
        else:
            named.setdefault(name, []).append(value)
    return named
