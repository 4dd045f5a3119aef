"""Known faults in `gru`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.recurrent import (
    CLAMPED,
    CLAMPS_ON_PURPOSE,
    list_relu_of_nan,
    may_saturate,
)
from opcheck.backends.paddle.faults.sizes import largest
from opcheck.faults import Effects, Rounded, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged


@known_fault(
    "gru",
    reason="gru with a bias divides by zero when every sequence is empty",
    statuses=["crash"],
    message="SIGFPE",
)
def no_steps_to_shift(x: Ragged[Array], bias: Array | None) -> bool:
    """
    x, zeros = paddle.zeros([0, 3]), paddle.zeros([1, 3])
    x.get_tensor().set_lod([[0, 0]])
    _C_ops.gru(x, None, zeros, zeros, "tanh", "sigmoid", False, False, False)  # SIGFPE
    """
    return bias is not None and not len(x.values)


@known_fault("gru", reason=f"gru {CLAMPED}", evidence=CLAMPS_ON_PURPOSE)
def saturated_gru(
    x: Ragged[Array],
    gate_weight: Array,
    candidate_weight: Array,
    bias: Array | None,
    h0: Array | None,
    gate_activation: str,
    candidate_activation: str,
) -> Effects:
    """
    x, zeros = paddle.full([1, 3], 40, "float64"), paddle.zeros([1, 3], "float64")
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.gru(x, None, zeros, None, "tanh", "sigmoid", False, False, False)  # 0.9999977; right: 1
    """
    weight = np.hstack([gate_weight, candidate_weight])
    if may_saturate(x, weight, bias, largest(h0), gate_activation, candidate_activation):
        yield Rounded("tf32")


@known_fault(
    "gru",
    reason="the backward pass of gru drops the terms of an initial state that needs no gradient",
    checks=["grad"],
)
def frozen_state(h0: Array | None, wrt: Collection[str]) -> Effects:
    """
    x, h0, weight = paddle.zeros([1, 3]), paddle.ones([1, 1]), paddle.to_tensor([[0.0, 0, 1]])
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.gru(x, h0, weight, None, "tanh", "sigmoid", False, False, False).sum().backward()
    x.grad[0, 1]  # 0; right, and seen when h0 needs a gradient too: 0.098
    """
    if h0 is not None and "h0" not in wrt:
        yield Wrong("grad")
        yield Workaround(wrt=(*wrt, "h0"))


@known_fault(
    "gru",
    reason="gru reads past an initial state that has too few rows",
    checks=["error"],
    statuses=["fail", "crash"],
)
def short_state(x: Ragged[Array], h0: Array | None) -> bool:
    """
    x, h0, zeros = paddle.zeros([2, 3]), paddle.ones([1, 1]), paddle.zeros([1, 3])
    x.get_tensor().set_lod([[0, 1, 2]])
    _C_ops.gru(x, h0, zeros, None, "tanh", "sigmoid", False, False, False)  # no error
    """
    return h0 is not None and len(h0) < len(x.lengths[0])


list_relu_of_nan("gru")
