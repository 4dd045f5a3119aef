"""Known faults in `group_norm` and `layer_norm`."""

import math
from collections.abc import Collection

from opcheck.backends.fault_conditions import variance_cancels
from opcheck.backends.torch.faults import SEEN, known_fault
from opcheck.tensors.ragged import Array

# Torch also takes a transposed tensor for channels-last, where its axes of size 1 allow that.
_CHANNELS_LAST = r"with x\b.* in a (channels-last|transposed) layout"


@known_fault(
    "group_norm",
    reason="channels-last group_norm takes the variance as mean(x * x) - mean(x)^2, which cancels",
    seen=SEEN,
    checks=["strides"],
    message=_CHANNELS_LAST,
)
def mean_far_above_the_spread(x: Array, groups: int, eps: float) -> bool:
    """
    x = (10000 + torch.arange(4.0)).view(1, 2, 1, 2)
    torch.group_norm(x, 1)  # -1.342 first
    torch.group_norm(x.contiguous(memory_format=torch.channels_last), 1)  # -474.2 first
    """
    return variance_cancels(x.reshape(len(x), groups, -1), eps)


@known_fault(
    "group_norm",
    reason="the backward pass of group_norm raises for the gradient of a bias without a weight",
    seen=SEEN,
    statuses=["error"],
    message="tensor does not have a device",
)
def bias_without_weight(weight: Array | None, wrt: Collection[str]) -> bool:
    """
    bias = torch.ones(2, requires_grad=True)
    torch.group_norm(torch.randn(1, 2, 2, 2), 1, None, bias).sum().backward()  # RuntimeError
    """
    return weight is None and "bias" in wrt


@known_fault(
    "group_norm",
    reason="the backward pass of channels-last group_norm crashes when x needs no gradient",
    seen=SEEN,
    checks=["strides"],
    statuses=["crash"],
    message=_CHANNELS_LAST + r"\s+.*SIGSEGV",
)
def only_parameter_gradients(wrt: Collection[str]) -> bool:
    """
    x = torch.randn(1, 2, 2, 2).contiguous(memory_format=torch.channels_last)
    torch.group_norm(x, 1, torch.ones(2, requires_grad=True)).sum().backward()  # SIGSEGV
    """
    return bool(wrt) and "x" not in wrt


@known_fault(
    "layer_norm",
    reason="layer_norm adds up its parameters' gradients in the half type, so long sums lose terms",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
    message=r"^grad (weight|bias)\[",
)
def many_rows(x: Array) -> bool:
    """
    bias = torch.zeros(8, dtype=torch.bfloat16, requires_grad=True)
    x = torch.randn(4096, 8).bfloat16()
    torch.layer_norm(x, [8], torch.ones_like(bias), bias).sum().backward()
    bias.grad  # 256; right: 4096
    """
    return math.prod(x.shape[:-1]) > 128
