"""Faults of Paddle's layer_norm and group_norm."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_conditions import variance_cancels
from opcheck.backends.paddle.faults import LAST_DIGITS, NULL_TENSOR, SEEN, WRONG_VALUE, known_fault
from opcheck.tensors.ragged import Array


@known_fault(
    "layer_norm",
    reason="the gradient of x leaves out a weight that needs no gradient itself",
    seen=SEEN,
    checks=["grad"],
    message="grad x",
)
def frozen_weight(weight: Array | None, wrt: Collection[str]) -> bool:
    """
    x = paddle.to_tensor([[0.0, 1, 3]], stop_gradient=False)
    functional.layer_norm(x, 3, paddle.full([3], 2.0))[0, 0].backward()
    x.grad[0, 0]  # 0.229; right: 0.458
    """
    return weight is not None and "weight" not in wrt


@known_fault(
    "layer_norm",
    reason="the backward pass of layer_norm raises on an empty x that needs no gradient",
    seen=SEEN,
    statuses=["error"],
    message=NULL_TENSOR,
)
def no_rows(x: Array, wrt: Collection[str]) -> bool:
    """
    bias = paddle.to_tensor([1.0], stop_gradient=False)
    functional.layer_norm(paddle.ones([0, 1]), 1, None, bias).sum().backward()  # ValueError
    """
    return not x.size and "x" not in wrt


@known_fault(
    "layer_norm",
    reason="layer_norm rounds eps to float32, even in float64",
    seen=SEEN,
    dtypes=["float64"],
    message=LAST_DIGITS,
)
def eps_in_float64(eps: float) -> bool:
    """
    x = paddle.to_tensor([[0, 0.002]], "float64")
    functional.layer_norm(x, 2)[0, 1]  # 0.301511348; right: 0.301511345
    """
    return float(np.float32(eps)) != eps


@known_fault(
    "group_norm",
    reason="the gradient of x is wrong when group_norm has no weight",
    seen=SEEN,
    checks=["grad"],
    message="grad x",
)
def no_weight(weight: Array | None) -> bool:
    """
    x = paddle.to_tensor([[[[0.0, 1, 3]]]], stop_gradient=False)
    paddle.grad(functional.group_norm(x, 1)[0, 0, 0, 0], x)[0]  # 0.496 first
    paddle.grad(functional.group_norm(x, 1, weight=paddle.ones([1]))[0, 0, 0, 0], x)[0]  # 0.229
    """
    return weight is None


@known_fault(
    "group_norm",
    reason="the backward pass of group_norm recovers the normalised x by dividing by the weight",
    seen=SEEN,
    checks=["grad"],
    message=WRONG_VALUE,
)
def vanishing_weight(weight: Array | None, bias: Array | None) -> bool:
    """
    x, weight = paddle.to_tensor([[[[0.0, 2]]]]), paddle.to_tensor([0.0], stop_gradient=False)
    functional.group_norm(x, 1, weight=weight)[0, 0, 0, 1].backward()
    weight.grad  # 0; right: 1
    """
    shift = 0 if bias is None else np.abs(bias)
    return weight is not None and bool((32 * np.abs(weight) <= shift).any())


@known_fault(
    "group_norm",
    reason="group_norm takes the variance as mean(x * x) - mean(x)^2, which cancels",
    seen=SEEN,
    message=WRONG_VALUE,
)
def mean_far_above_the_spread(x: Array, groups: int, eps: float) -> bool:
    """
    x = (10000 + paddle.arange(4.0)).reshape([1, 2, 1, 2])
    functional.group_norm(x, 1)  # -474.3 first; right: -1.342
    """
    return variance_cancels(x.reshape(len(x), groups, -1), eps)
