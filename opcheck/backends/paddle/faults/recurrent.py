"""Known faults in `lstm` and `gru_cell`, and some that `gru` shares."""

import numpy as np

from opcheck.backends.fault_effects import Tensors, per_row
from opcheck.backends.paddle.faults import known_fault
from opcheck.backends.paddle.faults.sizes import largest
from opcheck.faults import AsIf, Corrected, Effects, Rounded, Workaround, Wrong
from opcheck.tensors.ragged import Array, Ragged, offsets_from

CLAMPS_ON_PURPOSE = (
    "The limits are named constants in Paddle's source, but the result is no sigmoid."
)
_UNINITIALISED = ["grad", "repeat", "isolation"]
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
    checks=["grad"],
)
def cotangent_on_the_cell(cotangents: Tensors) -> Effects:
    """
    x, zeros = paddle.zeros([1, 4]), paddle.zeros([1, 4])
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    hidden, cell = _C_ops.lstm(x, None, None, zeros, zeros, *options)
    (0 * hidden + cell).sum().backward()
    x.grad[0, 0]  # 0; right: 0.5
    """
    if cotangents["cell"].any():
        yield AsIf(cotangents={"cell": 0 * cotangents["cell"]})


@known_fault(
    "lstm",
    reason="in float32 at a width that 8 divides, lstm passes no gradient back through its cell",
    checks=["grad"],
    dtypes=["float32"],
)
def vector_width(weight: Array) -> Effects:
    """
    x, weight, bias = paddle.ones([1, 32]), paddle.zeros([8, 32]), paddle.zeros([1, 32])
    x.stop_gradient = False
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, None, None, weight, bias, *options)[0].sum().backward()
    x.grad[0, 0]  # 0; right, and seen in float64: 0.167
    """
    if len(weight) % 8 == 0:
        yield Wrong("grad")
        yield Workaround(dtype="float64")


@known_fault(
    "lstm",
    reason="lstm leaves the gradients of an empty sequence's initial state uninitialised",
    checks=_UNINITIALISED,
)
def state_of_an_empty_sequence(x: Ragged[Array], grads: Tensors) -> Effects:
    """
    x, h0, c0 = paddle.zeros([1, 4]), paddle.ones([2, 1]), paddle.ones([2, 1])
    h0.stop_gradient = c0.stop_gradient = False
    x.get_tensor().set_lod([[0, 1, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, h0, c0, paddle.ones([1, 4]), paddle.ones([1, 4]), *options)[0].backward()
    h0.grad[1], c0.grad[1]  # whatever the memory held; right: 0
    """
    for name in grads.keys() & {"h0", "c0"} if not x.lengths[0].all() else ():
        yield Corrected(f"grad {name}", np.where(x.lengths[0][:, None], grads[name], 0))


@known_fault(
    "lstm",
    reason="with an initial state and an empty sequence, the weight's gradient is uninitialised",
    checks=_UNINITIALISED,
)
def weight_beside_an_empty_sequence(
    x: Ragged[Array], h0: Array | None, c0: Array | None
) -> Effects:
    """
    [paddle.full([size], np.nan, "float64") for size in range(1, 600) for _ in range(8)]
    x, h0, weight = (paddle.ones(shape, "float64") for shape in ([1, 4], [3, 1], [1, 4]))
    weight.stop_gradient = False
    x.get_tensor().set_lod([[0, 0, 0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, h0, h0, weight, weight.detach(), *options)[0].backward()
    weight.grad  # may hold NaN, from the memory that the first line freed
    """
    if h0 is not None and c0 is not None and not (is_filled := x.lengths[0] > 0).all():
        filled = Ragged(x.values, [offsets_from(x.lengths[0][is_filled])])
        yield Wrong("grad weight")
        yield Workaround(x=filled, h0=h0[is_filled], c0=c0[is_filled])


@known_fault(
    "lstm", reason="lstm without peepholes multiplies the cell by 0, so an infinite one gives NaN"
)
def infinite_cell(
    x: Ragged[Array], c0: Array | None, use_peepholes: bool, outputs: Tensors
) -> Effects:
    """
    x, zeros = paddle.to_tensor([[np.inf, 0, 0, 0]]), paddle.zeros([1, 4])
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "identity"
    _C_ops.lstm(x, None, None, zeros, zeros, *options)[0]  # NaN; right: 0.5
    """
    if not use_peepholes and largest(x.values, c0) == np.inf:
        is_infinite = np.array([np.isinf(rows).any() for rows in x.sequences()])
        is_infinite |= False if c0 is None else np.isinf(c0).any(1)
        yield from (Wrong(name, per_row(is_infinite, x), values=np.nan) for name in outputs)


@known_fault("lstm", reason=f"lstm {CLAMPED}", evidence=CLAMPS_ON_PURPOSE)
def saturated_lstm(
    x: Ragged[Array],
    weight: Array,
    bias: Array,
    h0: Array | None,
    c0: Array | None,
    gate_activation: str,
    cell_activation: str,
    candidate_activation: str,
    outputs: Tensors,
) -> Effects:
    """
    x, zeros = paddle.full([1, 4], 40, "float64"), paddle.zeros([1, 4], "float64")
    x.get_tensor().set_lod([[0, 1]])
    options = False, False, False, "sigmoid", "tanh", "tanh"
    _C_ops.lstm(x, None, None, zeros, zeros, *options)[1]  # 0.9999977; right: 1
    """
    activations = gate_activation, cell_activation, candidate_activation
    if may_saturate(x, weight, bias, largest(h0, c0), *activations):
        yield Rounded("tf32")  # a gate is off by 2.3e-6, and the steps add that up
        # A clamped sigmoid keeps that much slope too, and unbounded gates multiply it without end.
        if gate_activation in ("identity", "relu") and largest(*outputs.values()) > 1e4:
            yield Wrong("grad")


@known_fault(
    "lstm",
    reason="lstm divides by zero when every sequence is empty",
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


def relu_of_nan(
    outputs: Tensors, gate_activation: str, candidate_activation: str, cell_activation: str = ""
) -> Effects:
    """
    x, zeros = paddle.to_tensor([[0, 0, np.nan]]), paddle.zeros([1, 3])
    x.get_tensor().set_lod([[0, 1]])
    _C_ops.gru(x, None, zeros, None, "relu", "sigmoid", False, False, False)  # 0; right: NaN
    """
    if "relu" in (gate_activation, candidate_activation, cell_activation):
        yield from (Wrong(name, want=np.nan) for name in outputs)


def list_relu_of_nan(op: str) -> None:
    known_fault(
        op,
        reason="the relu inside lstm and gru turns a NaN into 0",
        checks=["output"],
        kind="convention",
        evidence="Paddle does not say what a NaN does. The spec follows torch, which keeps it.",
    )(relu_of_nan)


list_relu_of_nan("lstm")


@known_fault(
    "gru_cell",
    reason="gru_unit does not check that the state has a row for each row of x",
    checks=["error"],
    statuses=["fail", "crash"],
)
def other_batch(x: Array, h: Array) -> bool:
    """
    x, h, weight = paddle.ones([2, 3]), paddle.ones([1, 1]), paddle.ones([1, 3])
    _C_ops.gru_unit(x, h, weight, None, 2, 1, True)  # any numbers, or a crash; right: an error
    """
    return len(x) != len(h)
