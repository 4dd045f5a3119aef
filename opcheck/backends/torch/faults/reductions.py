"""Faults of torch's reductions."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, between
from opcheck.backends.torch.faults import OVERFLOWS, known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import FLOATS
from opcheck.tensors.ragged import Array


@known_fault(
    "reduce_prod",
    reason="prod keeps its running product in float16, where a long one stops shrinking",
    dtypes=["float16"],
)
def long_axis(x: Array, axis: int, keepdims: bool, cotangents: Tensors) -> Effects:
    """
    x = torch.full((4096, 2), 0.9966, dtype=torch.float16)
    x.float().prod(0)  # 8.1e-07
    x.prod(0)  # 8.7e-06
    """
    yield from _running_product(x, axis, keepdims, cotangents)


def _running_product(x: Array, axis: int, keepdims: bool, cotangents: Tensors) -> Effects:
    half, product = FLOATS["float16"], x.prod(axis, keepdims=True)
    # Every factor may round it the same way, and it can stick at any subnormal number.
    drift, stuck = (1 + half.roundoff) ** x.shape[axis], np.copysign(half.smallest_normal, product)
    ends = product / drift, product * drift + stuck
    yield between("out", *(end if keepdims else end.squeeze(axis) for end in ends))
    if cotangents:
        yield between("grad x", *(end * cotangents["out"].reshape(end.shape) / x for end in ends))
    yield Workaround(dtype="float64")


@known_fault(
    "prod",
    reason="prod keeps its running product in float16, where a long one stops shrinking",
    dtypes=["float16"],
)
def long_product(x: Array, axis: int | None, keepdims: bool, cotangents: Tensors) -> Effects:
    """
    x = torch.full((4096, 2), 0.9966, dtype=torch.float16)
    x.float().prod(0)  # 8.1e-07
    x.prod(0)  # 8.7e-06
    """
    if axis is not None and x.ndim:
        yield from _running_product(x, axis, keepdims, cotangents)


@known_fault(
    "var",
    reason="with an empty list of axes, the backward pass of var counts one element",
    checks=["grad"],
)
def empty_list_of_axes(axes: list[int] | None) -> Effects:
    """
    x = torch.tensor([1.0, 3.0], requires_grad=True)
    torch.autograd.grad(x.var(dim=None), x)  # -2, 2
    torch.autograd.grad(x.var(dim=[]), x)  # -inf, inf
    """
    if axes == []:
        yield Wrong("grad x")
        yield Workaround(axes=None)


@known_fault(
    "linalg_vector_norm",
    reason="the backward pass of vector_norm keeps norm^(ord - 1) in float16, where it overflows",
    checks=["grad"],
    **OVERFLOWS,
)
def power_of_a_large_norm(ord: float, outputs: Tensors) -> Effects:
    """
    x = torch.full([8], 200.0).half().requires_grad_()
    torch.autograd.grad(torch.linalg.vector_norm(x, 3), x)  # 0; right: 0.25
    """
    if 2 < ord < np.inf and (outputs["out"] ** (ord - 1) > 0.99 * FLOATS["float16"].largest).any():
        yield from (Wrong("grad x", values=each) for each in (0, np.nan))
        yield Workaround(dtype="float64")
