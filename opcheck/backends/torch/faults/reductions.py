"""Faults of torch's prod."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, between
from opcheck.backends.torch.faults import known_fault
from opcheck.faults import Effects, Workaround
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
    half, product = FLOATS["float16"], x.prod(axis, keepdims=True)
    # Every factor may round it the same way, and it can stick at any subnormal number.
    drift, stuck = (1 + half.roundoff) ** x.shape[axis], np.copysign(half.smallest_normal, product)
    ends = product / drift, product * drift + stuck
    yield between("out", *(end if keepdims else end.squeeze(axis) for end in ends))
    if cotangents:
        yield between("grad x", *(end * cotangents["out"].reshape(end.shape) / x for end in ends))
    yield Workaround(dtype="float64")
