"""Known faults in `group_norm`, `layer_norm` and `batch_norm`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_effects import Tensors, cancelling_variance, unordered_half_sum
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array
from opcheck.tensors.view import View


def _is_channels_last(x: Array, views: dict[str, View]) -> bool:
    """Torch goes by the strides alone, and so also takes some transposed tensors for it."""
    return "x" in views and (views["x"].strides[1] == 1 or x.shape[1] == 1)


@known_fault(
    "group_norm",
    reason="channels-last group_norm takes the variance as mean(x * x) - mean(x)^2, which cancels",
)
def mean_far_above_the_spread(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    groups: int,
    eps: float,
    views: dict[str, View],
    cotangents: Tensors,
    dtype: str,
) -> Effects:
    """
    x = (10000 + torch.arange(4.0)).view(1, 2, 1, 2)
    torch.group_norm(x, 1)  # -1.342 first
    torch.group_norm(x.contiguous(memory_format=torch.channels_last), 1)  # -474.2 first
    """
    if _is_channels_last(x, views):
        yield from cancelling_variance(x, weight, bias, groups, eps, cotangents, dtype)


@known_fault(
    "group_norm",
    reason="the backward pass of group_norm raises for the gradient of a bias without a weight",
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
    statuses=["crash"],
    message="SIGSEGV",
)
def only_parameter_gradients(x: Array, wrt: Collection[str], views: dict[str, View]) -> bool:
    """
    x = torch.randn(1, 2, 2, 2).contiguous(memory_format=torch.channels_last)
    torch.group_norm(x, 1, torch.ones(2, requires_grad=True)).sum().backward()  # SIGSEGV
    """
    return bool(wrt) and "x" not in wrt and _is_channels_last(x, views)


@known_fault(
    "layer_norm",
    reason="layer_norm adds up its parameters' gradients in the half type, so long sums lose terms",
    checks=["grad"],
    dtypes=["float16", "bfloat16"],
)
def many_rows(
    x: Array, eps: float, normalized_rank: int, cotangents: Tensors, dtype: str
) -> Effects:
    """
    bias = torch.zeros(8, dtype=torch.bfloat16, requires_grad=True)
    x = torch.randn(4096, 8).bfloat16()
    torch.layer_norm(x, [8], torch.ones_like(bias), bias).sum().backward()
    bias.grad  # 256; right: 4096
    """
    shape = x.shape[-normalized_rank:]
    rows = x.reshape(-1, np.prod(shape))
    pull, into = cotangents["out"].reshape(rows.shape), np.zeros(len(rows), int)
    standard = (rows - rows.mean(1, keepdims=True)) / np.sqrt(rows.var(1, keepdims=True) + eps)
    for name, terms in (("grad weight", pull * standard), ("grad bias", pull)):
        yield from unordered_half_sum(name, 1, into, terms.reshape(-1, *shape), dtype)


@known_fault(
    "batch_norm",
    reason="the backward pass of channels-last batch_norm ignores the strides of its vectors",
    dtypes=["float64", "float32"],
)
def strided_parameters(x: Array, training: bool, views: dict[str, View]) -> Effects:
    """Only its vector loop does. An x with one element for each channel counts as channels-last.

    x, weight = torch.ones(2, 16, requires_grad=True), torch.tensor([1.0, 9] * 16)[::2]
    statistics = torch.zeros(16), torch.ones(16)
    functional.batch_norm(x, *statistics, weight).backward(torch.ones(2, 16))
    x.grad  # 1.000, 9.000 first; right: 1
    """
    read = views.keys() & (["weight"] if training else ["weight", "running_mean", "running_var"])
    is_strided = any(views[name].strides[0] != 1 for name in read)
    if is_strided and (np.prod(x.shape[2:]) == 1 or _is_channels_last(x, views)):
        yield Wrong("grad x")
        yield Wrong("grad weight", bool(read - {"weight"}))
        yield Workaround()
