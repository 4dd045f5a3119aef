"""The keys of a case that give a tensor values like those it had, without storing them."""

import math
from typing import Any

import torch
from torch import Tensor

from opcheck.record.boxes import boxes_within
from opcheck.spec.spec import Input
from opcheck.spec.tensor_dtype import T

_SAMPLE = 2**16  # elements, from which the mean and the spread are taken
_HIDING = -5e3  # masks use -1e4, -1e9 or the dtype's lowest value
_HUGE = 1e30
_EXACT_INTEGERS = 2**53


def widened(tensor: Tensor) -> Tensor:
    """In a dtype that NumPy and all of torch's reductions have."""
    if tensor.dtype in (torch.bool, torch.float32, torch.float64):
        return tensor
    return tensor.float() if tensor.is_floating_point() else tensor.long()


def like(tensor: Tensor, declared: Input, ignored: int | None) -> dict[str, Any]:
    """With no keys, the spec decides. `ignored` is an index that stands for no element."""
    if not tensor.numel() or tensor.is_meta:
        return {}
    # An expanded axis repeats its first elements, and `null` in a box says the same.
    tensor = tensor[tuple(slice(1 if step == 0 else None) for step in tensor.stride())]
    if tensor.dtype == torch.bool:
        return _booleans(tensor)
    if tensor.is_floating_point():
        return _floats(tensor if tensor.element_size() > 1 else tensor.float(), declared)
    return _integers(widened(tensor), declared, ignored)


def _overwrites(marked: Tensor, value: float) -> tuple[list[dict[str, Any]], float]:
    places, share = boxes_within(marked.cpu().numpy())
    return [{"at": place, "value": value} for place in places], share


def _booleans(tensor: Tensor) -> dict[str, Any]:
    if tensor.all() or not tensor.any():
        return {"data": bool(tensor.any())}
    falses, share = _overwrites(~tensor, 0)
    if share < 1 and (trues := _overwrites(tensor, 1))[1] == 1:
        return {"data": False, "set": trues[0]}
    return {"data": True, "set": falses} if share > 0.75 else {"integers": [0, 2]}


def _integers(tensor: Tensor, declared: Input, ignored: int | None) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if ignored is not None and (marked := tensor == ignored).any():
        keys["set"], tensor = _overwrites(marked, ignored)[0], tensor[~marked]
        if not tensor.numel():
            return keys
    low, high = (max(min(int(end), _EXACT_INTEGERS), -_EXACT_INTEGERS) for end in tensor.aminmax())
    is_index = T not in declared.dtypes
    # Whether indices repeat decides whether a scatter has one right answer.
    if is_index and not keys and 1 < tensor.numel() == tensor.unique().numel():
        keys["unique"] = True
    if is_index and declared.integers and low >= 0:
        return keys
    if not is_index:  # rounded, since they may be token ids
        low = _truncated(low, 1)
        high = max(low, _truncated(high, 2) if high > 0 else high)
        keys |= {"excluding": 0} if low < 0 < high and tensor.all() else {}
    return {"integers": [low, high + 1], **keys}


def _truncated(number: int, digits: int) -> int:
    unit = 10 ** max(len(str(abs(number))) - digits, 0)
    return int(math.copysign(abs(number) // unit * unit, number))


def _floats(tensor: Tensor, declared: Input) -> dict[str, Any]:
    low, high = map(float, tensor.aminmax())
    if low > _HIDING and high < _HUGE:
        return _ordinary(tensor, low, high)
    is_finite, overwrites = tensor.isfinite(), []
    special = []
    if not declared.finite:
        special = [(end, tensor == end) for end in (-math.inf, math.inf)]
        special.append((math.nan, tensor.isnan()))
    elif declared.maskable:
        special = [(-math.inf, _in_part_of_a_row(tensor == -math.inf))]
    hidden = is_finite & (tensor < _HIDING)
    rest = tensor[is_finite & ~hidden]
    if not rest.numel() or rest.abs().max() > -_HIDING / 10:  # no gap: these are just large
        hidden = is_finite & (tensor.float() < -_HUGE)
    huge = is_finite & (tensor.float() > _HUGE)
    shown = _in_part_of_a_row(hidden) if declared.maskable else hidden
    special += [(float(tensor[each][0]), each) for each in (shown, huge) if each.any()]
    for value, marked in special:
        overwrites += _overwrites(marked, value)[0] if marked.any() else []
    rest = tensor[is_finite & ~hidden & ~huge]
    if not rest.numel():
        keys = {}
    elif overwrites and not rest.any():
        keys = {"data": 0}  # an additive mask
    else:
        keys = _ordinary(rest, *map(float, rest.aminmax()))
    return keys | ({"set": overwrites} if overwrites else {})


def _in_part_of_a_row(hidden: Tensor) -> Tensor:
    """The softmax of a row that is all hidden is not defined, or is decided by rounding."""
    return hidden & ~hidden.all(-1, keepdim=True)


def _ordinary(tensor: Tensor, low: float, high: float) -> dict[str, Any]:
    least, most = _rounded(low), _rounded(high)
    if tensor.ndim == 0:
        return {"data": least}
    # A new bias is all zeros and a new norm's weight all ones, which would hide a wrong kernel.
    if least == most:
        return {"uniform": sorted([least / 2, least])} if least else {}
    sample = _sample(tensor)
    if max(-low, high) < 2**24 and sample.any() and torch.equal(sample, sample.round()):
        return {"integers": [math.ceil(least), math.floor(most) + 1]}
    mean, spread = float(sample.mean()), float(sample.std())
    # -1, 0 and 1 are where the domains of functions end, so no draw may cross one that held.
    crosses = (low >= -1 > mean - 6 * spread) or (high <= 1 < mean + 6 * spread)
    if low < 0 < high and not crosses and spread > 0:
        return {"normal": [_rounded(round(mean / spread, 2) * spread), _rounded(spread)]}
    return {"uniform": [least, most]}


def _sample(tensor: Tensor) -> Tensor:
    while tensor.numel() > _SAMPLE:
        axis = tensor.shape.index(max(tensor.shape))
        tensor = tensor[(*[slice(None)] * axis, slice(None, None, 2))]
    return tensor.cpu().double()


def _rounded(number: float) -> float:
    return float(f"{number:.3g}") + 0.0
