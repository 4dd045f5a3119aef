"""Faults of torch's indexing ops."""

from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.index_keys import elements, listed, slices
from opcheck.backends.scatter_effects import half_gather_gradient, half_scatter
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround, Wrong
from opcheck.tensors.dtypes import cast, widen
from opcheck.tensors.ragged import Array

Axes = list[int] | None
_HALF: dict[str, Any] = {
    "reason": "the terms of a repeated index are added up in the half type, and some are lost",
    "dtypes": ["float16", "bfloat16"],
}


@known_fault("index", checks=["grad"], **_HALF)
def element_taken_often(
    x: Array, indices: list[Array], axes: Axes, cotangents: Tensors, dtype: str
) -> Effects:
    """
    x = torch.ones(1, dtype=torch.bfloat16, requires_grad=True)
    torch.autograd.grad(x[torch.zeros(4096).long()].sum(), x)  # 256; right: 4096
    """
    yield from half_gather_gradient(x, listed(indices, axes), cotangents, dtype)


@known_fault("index_select", checks=["grad"], **_HALF)
def slice_taken_often(
    x: Array, index: Array, axis: int, cotangents: Tensors, dtype: str
) -> Effects:
    """
    x = torch.ones(1, dtype=torch.bfloat16, requires_grad=True)
    torch.autograd.grad(x.index_select(0, torch.zeros(4096).long()).sum(), x)  # 256; right: 4096
    """
    yield from half_gather_gradient(x, slices(x, index, axis), cotangents, dtype)


@known_fault("index_put", checks=["output"], **_HALF)
@known_fault("index_put_", checks=["output"], **_HALF)
def element_added_to_often(
    x: Array, indices: list[Array], values: Array, axes: Axes, accumulate: bool, dtype: str
) -> Effects:
    """
    x, ones = torch.zeros(1).bfloat16(), torch.ones(4096).bfloat16()
    x.index_put([torch.zeros(4096).long()], ones, accumulate=True)  # 256; right: 4096
    """
    if accumulate:
        yield from half_scatter("out", x, listed(indices, axes), values, dtype)


@known_fault("index_add", checks=["output"], **_HALF)
@known_fault("index_add_", checks=["output"], **_HALF)
def slice_added_to_often(
    x: Array, index: Array, source: Array, axis: int, alpha: float, dtype: str
) -> Effects:
    """
    x, ones = torch.zeros(1).bfloat16(), torch.ones(4096).bfloat16()
    x.index_add(0, torch.zeros(4096).long(), ones)  # 256; right: 4096
    """
    terms = widen(cast(np.array(alpha), dtype)) * source
    yield from half_scatter("out", x, slices(x, index, axis), terms, dtype)


@known_fault(
    "scatter_reduce",
    reason="without include_self, an element of x that equals the result takes a share of its "
    "gradient, which is then lost",
    checks=["grad"],
)
def tie_with_an_excluded_element(
    x: Array, index: Array, src: Array, axis: int, reduce: str, include_self: bool, outputs: Tensors
) -> Effects:
    """
    x, src = torch.tensor([3.0]), torch.tensor([3.0], requires_grad=True)
    out = x.scatter_reduce(0, torch.tensor([0]), src, "amax", include_self=False)
    torch.autograd.grad(out, src)  # 0.5; right: 1
    """
    if reduce in ("amax", "amin") and not include_self:
        key, is_tied = elements(index, axis), np.atleast_1d(x == outputs["out"])
        is_named = np.zeros(is_tied.shape, bool)
        is_named[key] = True
        yield Wrong("grad src", is_tied[key].reshape(src.shape))
        yield Workaround(x=np.where((is_tied & is_named).reshape(x.shape), np.inf, x))
