"""Faults of Paddle's layer_norm and group_norm."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.fault_effects import Tensors, cancelling_variance
from opcheck.backends.paddle.faults import NULL_TENSOR, known_fault
from opcheck.faults import AsIf, Effects, Workaround, Wrong
from opcheck.tensors.ragged import Array


@known_fault(
    "layer_norm",
    reason="the gradient of x leaves out a weight that needs no gradient itself",
    checks=["grad"],
)
def frozen_weight(weight: Array | None, wrt: Collection[str]) -> Effects:
    """
    x = paddle.to_tensor([[0.0, 1, 3]], stop_gradient=False)
    functional.layer_norm(x, 3, paddle.full([3], 2.0))[0, 0].backward()
    x.grad[0, 0]  # 0.229; right: 0.458
    """
    if weight is not None and "weight" not in wrt:
        yield Wrong("grad x")
        yield Workaround(wrt=(*wrt, "weight"))


@known_fault(
    "layer_norm",
    reason="the backward pass of layer_norm raises on an empty x that needs no gradient",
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
    "layer_norm", reason="layer_norm rounds eps to float32, even in float64", dtypes=["float64"]
)
def eps_in_float64(eps: float) -> Effects:
    """
    x = paddle.to_tensor([[0, 0.002]], "float64")
    functional.layer_norm(x, 2)[0, 1]  # 0.301511348; right: 0.301511345
    """
    if float(np.float32(eps)) != eps:
        yield AsIf(eps=float(np.float32(eps)))


@known_fault(
    "group_norm", reason="the gradient of x is wrong when group_norm has no weight", checks=["grad"]
)
def no_weight(x: Array, weight: Array | None) -> Effects:
    """
    x = paddle.to_tensor([[[[0.0, 1, 3]]]], stop_gradient=False)
    paddle.grad(functional.group_norm(x, 1)[0, 0, 0, 0], x)[0]  # 0.496 first
    out = functional.group_norm(x, 1, weight=paddle.ones([1]))
    paddle.grad(out[0, 0, 0, 0], x)[0]  # 0.229 first
    """
    if weight is None:
        yield Wrong("grad x")
        yield Workaround(weight=np.ones(x.shape[1]))


@known_fault(
    "group_norm",
    reason="the backward pass of group_norm recovers the normalised x by dividing by the weight",
    checks=["grad"],
)
def vanishing_weight(weight: Array | None, bias: Array | None, groups: int) -> Effects:
    """
    x, weight = paddle.to_tensor([[[[0.0, 2]]]]), paddle.to_tensor([0.0], stop_gradient=False)
    functional.group_norm(x, 1, weight=weight)[0, 0, 0, 1].backward()
    weight.grad  # 0; right: 1
    """
    shift = 0 if bias is None else np.abs(bias)
    if weight is not None and (is_lost := 32 * np.abs(weight) <= shift).any():
        in_group = is_lost.reshape(groups, -1).any(1).repeat(len(weight) // groups)
        yield Wrong("grad weight", is_lost)
        yield Wrong("grad x", in_group[:, None, None])
        yield Workaround(weight=np.where(weight == 0, 2.0**-80, weight))
        yield from [] if bias is None else [Workaround(bias=0 * bias)]


@known_fault(
    "group_norm", reason="group_norm takes the variance as mean(x * x) - mean(x)^2, which cancels"
)
def mean_far_above_the_spread(
    x: Array,
    weight: Array | None,
    bias: Array | None,
    groups: int,
    eps: float,
    cotangents: Tensors,
    dtype: str,
) -> Effects:
    """
    x = (10000 + paddle.arange(4.0)).reshape([1, 2, 1, 2])
    functional.group_norm(x, 1)  # -474.3 first; right: -1.342
    """
    yield from cancelling_variance(
        x, weight, bias, groups, eps, cotangents, dtype, may_be_negative=True
    )
