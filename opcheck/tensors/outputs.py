"""Names what a kernel or a reference returned: one tensor, a tuple in order, or a dict."""

from collections.abc import Mapping, Sequence
from typing import Any

from opcheck.tensors.keys import flatten, name_in
from opcheck.tensors.ragged import Ragged


def name_outputs(returned: Any, keys: Sequence[str]) -> dict[str, Any]:
    """The outputs by key. Raises ValueError, with a text that follows "the kernel"."""
    if len(keys) == 1 and _is_tensor(returned) and "[" not in keys[0]:
        return {keys[0]: returned}
    if type(returned) is tuple and len(returned) == len(keys) and _are_tensors(returned, keys):
        return dict(zip(keys, returned, strict=True))
    names = list(dict.fromkeys(map(name_in, keys)))
    wanted = f"the spec has {len(names)}: {', '.join(names)}"
    returned = _without_absent(returned, names)
    if returned is None:
        raise ValueError(f"returned nothing, but {wanted}")
    if isinstance(returned, Mapping):
        if set(returned) != set(names):
            raise ValueError(f"returned the outputs {', '.join(map(str, returned))}, but {wanted}")
        named = dict(returned)
    else:
        is_one_list = len(names) == 1 and names[0] not in keys
        is_several = isinstance(returned, tuple | list) and not is_one_list
        items = returned if is_several else [returned]
        if len(items) != len(names):
            raise ValueError(f"returned {len(items)} output(s), but {wanted}")
        named = dict(zip(names, items, strict=True))
    flat = flatten(named)
    if flat.keys() != set(keys):
        raise ValueError(f"returned {', '.join(flat)}, but the spec has {', '.join(keys)}")
    return {key: flat[key] for key in keys}


def _are_tensors(items: tuple[Any, ...], keys: Sequence[str]) -> bool:
    """Whether no item is a list or None, and no key is that of a list's item."""
    return "[" not in "".join(keys) and all(map(_is_tensor, items))


def _is_tensor(item: Any) -> bool:
    return isinstance(item, Ragged) or hasattr(item, "shape")


def _without_absent(returned: Any, names: list[str]) -> Any:
    """An output that would update an absent input may be returned as None."""
    if isinstance(returned, Mapping):
        return {name: item for name, item in returned.items() if item is not None or name in names}
    if isinstance(returned, tuple) and len(returned) > len(names):
        given = tuple(item for item in returned if item is not None)
        if len(given) == len(names) and len(given) < len(returned):
            return dict(zip(names, given, strict=True))
    return returned
