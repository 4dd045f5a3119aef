"""Faults of torch's ops of three operands."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Corrected, Effects
from opcheck.tensors.ragged import Array


@known_fault(
    "clamp",
    reason="the backward pass of clamp raises if one bound alone decides a size of the result",
    statuses=["error"],
    message="doesn't match the broadcast shape",
)
def bounds_add_axes(x: Array, min: Array | None, max: Array | None) -> bool:
    """
    x = torch.ones(1, requires_grad=True)
    torch.clamp(x, torch.zeros(1), torch.full((3,), 2.0)).sum().backward()  # RuntimeError
    """
    if min is None or max is None:
        return False
    return np.broadcast(x, min).shape != np.broadcast(x, max).shape


@known_fault(
    "clamp",
    reason="below two equal bounds, clamp gives neither of them a gradient",
    checks=["grad"],
)
def equal_bounds(
    x: Array, min: Array | None, max: Array | None, cotangents: Tensors, grads: Tensors
) -> Effects:
    """
    low, high = torch.ones(1, requires_grad=True), torch.ones(1, requires_grad=True)
    torch.clamp(torch.zeros(1), low, high).backward()
    low.grad + high.grad  # 0; right: 1
    """
    if min is None or max is None or not (is_lost := (x < min) & (min == max)).any():
        return
    if name := next((each for each in ("max", "min") if each in grads), None):
        lost, grad = np.where(is_lost, cotangents["out"], 0), grads[name].copy()
        places = np.broadcast_to(np.arange(grad.size).reshape(grad.shape), lost.shape)
        np.add.at(grad.reshape(-1), places, lost)
        yield Corrected(f"grad {name}", grad)


_INTEGER_DIVISOR: dict[str, Any] = {
    "reason": "the backward pass of addcdiv raises for an integer tensor2",
    "statuses": ["error"],
    "message": "can't be cast to the desired output type",
}


@known_fault("addcdiv", **_INTEGER_DIVISOR)
@known_fault("addcdiv_", **_INTEGER_DIVISOR)
def integer_divisor(tensor2: Array, wrt: Sequence[str]) -> bool:
    """
    x = torch.ones(2, requires_grad=True)
    torch.addcdiv(x, x, torch.tensor([1, 2])).sum().backward()  # RuntimeError
    """
    return tensor2.dtype.kind != "f" and "tensor1" in wrt
