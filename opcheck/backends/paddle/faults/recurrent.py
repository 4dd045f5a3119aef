"""Known faults in `gru` and `lstm`."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import largest
from opcheck.tensors.ragged import Array, Ragged

CLAMPED = "clamps the argument of a sigmoid to -40 .. 13, so a gate never opens fully"


def may_saturate(
    x: Ragged[Array], weight: Array, bias: Array | None, state: float, *activations: str
) -> bool:
    """An estimate of the largest argument, since only the recurrence itself could tell."""
    projected, reach = largest(x.values) + largest(bias), max(state, 1)
    if {"identity", "relu"} & set(activations):
        reach = max(reach, projected) * largest(x.lengths[0])
    feedback = largest(np.abs(weight).sum(0)) + largest(bias)
    return "sigmoid" in activations and projected + reach * feedback > 13


@known_fault(
    "lstm",
    reason="the backward pass of lstm ignores the cotangent of the cell output",
    seen=SEEN,
    checks=["grad"],
    message=WRONG_VALUE,
)
def cotangent_on_the_cell(grad_outputs: Collection[str]) -> bool:
    """
    x, zeros = paddle.zeros([1, 4]), paddle.zeros([1, 4])
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    hidden, cell = _C_ops.lstm(x, None, None, zeros, zeros, *options)
    (0 * hidden + cell).sum().backward()
    x.grad[0, 0]  # 0; right: 0.5
    """
    return "cell" in grad_outputs


@known_fault(
    "lstm",
    reason="in float32 at a width that 8 divides, lstm passes no gradient back through its cell",
    seen=SEEN,
    checks=["grad"],
    dtypes=["float32"],
    message=WRONG_VALUE,
)
def vector_width(weight: Array) -> bool:
    """
    x, weight, bias = paddle.ones([1, 32]), paddle.zeros([8, 32]), paddle.zeros([1, 32])
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, None, None, weight, bias, *options)[0].sum().backward()
    x.grad[0, 0]  # 0; right, and seen in float64: 0.167
    """
    return len(weight) % 8 == 0


@known_fault(
    "lstm",
    reason="lstm leaves the gradients of an empty sequence's initial state uninitialised",
    seen=SEEN,
    message=r"grad [hc]0\b",
)
def state_of_an_empty_sequence(x: Ragged[Array]) -> bool:
    """
    x, h0, c0 = paddle.zeros([1, 4]), paddle.ones([2, 1]), paddle.ones([2, 1])
    h0.stop_gradient = c0.stop_gradient = False
    x.get_tensor().set_lod([[0, 1, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, h0, c0, paddle.ones([1, 4]), paddle.ones([1, 4]), *options)[0].backward()
    h0.grad[1], c0.grad[1]  # whatever the memory held; right: 0
    """
    return not x.lengths[0].all()


@known_fault(
    "lstm",
    reason="with an initial state and an empty sequence, the weight's gradient is uninitialised",
    seen=SEEN,
    message=r"grad weight\b",
)
def weight_beside_an_empty_sequence(x: Ragged[Array], h0: Array | None) -> bool:
    """
    [paddle.full([size], np.nan, "float64") for size in range(1, 600) for _ in range(8)]
    x, h0, weight = (paddle.ones(shape, "float64") for shape in ([1, 4], [3, 1], [1, 4]))
    weight.stop_gradient = False
    x.get_tensor().set_lod([[0, 0, 0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, h0, h0, weight, weight.detach(), *options)[0].backward()
    weight.grad  # may hold NaN, from the memory that the first line freed
    """
    return h0 is not None and not x.lengths[0].all()


@known_fault(
    "lstm",
    reason="lstm without peepholes multiplies the cell by 0, so an infinite one gives NaN",
    seen=SEEN,
    message="got +nan",
)
def infinite_cell(x: Ragged[Array], c0: Array | None, use_peepholes: bool) -> bool:
    """
    x, zeros = paddle.to_tensor([[np.inf, 0, 0, 0]]), paddle.zeros([1, 4])
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "identity"
    _C_ops.lstm(x, None, None, zeros, zeros, *options)[0]  # NaN; right: 0.5
    """
    return not use_peepholes and largest(x.values, c0) == np.inf


@known_fault("lstm", reason=f"lstm {CLAMPED}", seen=SEEN, message=WRONG_VALUE)
def saturated_lstm(
    x: Ragged[Array],
    weight: Array,
    bias: Array,
    h0: Array | None,
    c0: Array | None,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
) -> bool:
    """
    x, zeros = paddle.full([1, 4], 40, "float64"), paddle.zeros([1, 4], "float64")
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, None, None, zeros, zeros, *options)[1]  # 0.9999977; right: 1
    """
    activations = gate_activation, cell_activation, candidate_activation
    return may_saturate(x, weight, bias, largest(h0, c0), *activations)


@known_fault(
    "lstm",
    reason="lstm divides by zero when every sequence is empty",
    seen=SEEN,
    statuses=["crash"],
    message="SIGFPE",
)
def no_steps(x: Ragged[Array]) -> bool:
    """
    x, zeros = paddle.zeros([0, 4]), paddle.zeros([1, 4])
    x.get_tensor().set_lod([[0, 0]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, None, None, zeros, zeros, *options)  # SIGFPE; right: no rows
    """
    return not len(x.values)


def relu_of_nan(gate_activation: str, candidate_activation: str, cell_activation: str = "") -> bool:
    """
    x, zeros = paddle.to_tensor([[0, 0, np.nan]]), paddle.zeros([1, 3])
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.gru(x, None, zeros, None, "relu", "sigmoid", False, False, False)  # 0; right: NaN
    """
    return "relu" in (gate_activation, candidate_activation, cell_activation)


for op in ("lstm", "gru"):
    known_fault(
        op,
        reason="the relu inside lstm and gru turns a NaN into 0",
        seen=SEEN,
        checks=["output"],
        message="want +nan",
    )(relu_of_nan)
