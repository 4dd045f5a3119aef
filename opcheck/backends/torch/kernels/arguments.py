"""Refusing invalid calls, and the precision that composite kernels compute in."""

from typing import Any

import torch
from torch import Tensor

from opcheck import Ragged


def require(condition: object, message: str) -> None:
    if not condition:
        raise ValueError(message)


def require_floats(**tensors: Any) -> None:
    """Torch tensors of one float dtype, or None."""
    given = {name: tensor for name, tensor in tensors.items() if tensor is not None}
    for name, tensor in given.items():
        if not isinstance(tensor, Tensor):
            raise TypeError(f"{name} must be a torch tensor, not {type(tensor).__name__}")
        if not tensor.is_floating_point():
            raise TypeError(f"{name} must hold floats, not {tensor.dtype}")
    if len({tensor.dtype for tensor in given.values()}) > 1:
        raise TypeError(f"{', '.join(given)} must have one dtype")


def require_shape(name: str, tensor: Tensor | None, *shape: int) -> None:
    if tensor is not None and tuple(tensor.shape) != shape:
        raise ValueError(f"{name} must have shape {list(shape)}, not {list(tensor.shape)}")


def require_ragged(name: str, tensor: Any, *levels: int) -> None:
    """With one LoD level, or as many as one of `levels`."""
    if not isinstance(tensor, Ragged):
        raise TypeError(f"{name} must be ragged")
    require(len(tensor.offsets) in (levels or (1,)), f"{name} has {len(tensor.offsets)} LoD levels")
    require(tensor.offsets[-1][-1] == len(tensor.values), f"the LoD of {name} must cover its rows")


def widened(tensor: Tensor) -> Tensor:
    """A kernel made of several ops computes in float32 at least, and rounds once at the end."""
    if tensor.dtype in (torch.float32, torch.float64):
        return tensor
    return tensor.to(torch.promote_types(tensor.dtype, torch.float32))
