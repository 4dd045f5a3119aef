"""Faults of the kernel under paddle.nn.LSTM and GRU, and of paddle.nn.RNN."""

from collections.abc import Collection

import numpy as np

from opcheck.backends.paddle.faults import NULL_TENSOR, SEEN, WRONG_VALUE, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, largest
from opcheck.tensors.ragged import Array


def _steps(x: Array, time_major: bool) -> int:
    return x.shape[0 if time_major else 1]


def frozen_parameters(wrt: Collection[str]) -> bool:
    """
    gru = nn.GRU(1, 1)
    gru.bias_hh_l0.stop_gradient = True
    gru(paddle.ones([1, 1, 1]))[0].sum().backward()  # ValueError
    """
    return bool(wrt) and not {"weight_ih", "weight_hh", "bias_ih", "bias_hh"} <= set(wrt)


def backwards_from_a_state(
    x: Array, h0: Array | None, sequence_length: Array | None, bidirectional: bool, time_major: bool
) -> bool:
    """
    lstm, states = nn.LSTM(1, 1, direction="bidirectional"), [paddle.ones([2, 1, 1])] * 2
    lstm(paddle.ones([1, 2, 1]), states, paddle.to_tensor([1]))[0].sum().backward()
    lstm.weight_hh_l0_reverse.grad  # zeros
    lstm.bias_hh_l0_reverse.grad  # not zeros; with one step from a state of 1, the two are equal
    """
    is_padded = sequence_length is not None and (sequence_length < _steps(x, time_major)).any()
    return bool(bidirectional and h0 is not None and is_padded)


def nonfinite_in_a_padded_batch(x: Array, sequence_length: Array | None, time_major: bool) -> bool:
    """
    x, length = paddle.to_tensor([[[1.0], [np.nan]]]), paddle.to_tensor([1])
    nn.GRU(1, 1)(x, None, length)[1]  # NaN; right: the state after the first step
    nn.RNN(nn.GRUCell(1, 1))(x, None, length)[1]  # NaN
    """
    if sequence_length is None:
        return False
    return bool((sequence_length < _steps(x, time_major)).any() and not np.isfinite(x).all())


for op in ("stacked_lstm", "stacked_gru", "dynamic_rnn"):
    known_fault(
        op,
        reason="padded steps are masked by multiplying with 0, which lets a NaN through",
        seen=SEEN,
        message="got +nan",
    )(nonfinite_in_a_padded_batch)


def length_above_the_steps(x: Array, sequence_length: Array | None, time_major: bool) -> bool:
    """
    nn.GRU(1, 1)(paddle.ones([1, 1, 1]), None, paddle.to_tensor([2]))  # SIGSEGV; right: an error
    """
    return sequence_length is not None and bool((sequence_length > _steps(x, time_major)).any())


for op in ("stacked_lstm", "stacked_gru"):
    known_fault(
        op,
        reason="the backward pass of a recurrent layer raises if a parameter needs no gradient",
        seen=SEEN,
        statuses=["error"],
        message=NULL_TENSOR,
    )(frozen_parameters)
    known_fault(
        op,
        reason="the gradients of the backward direction take 0 for the state of a padded entry",
        seen=SEEN,
        checks=["grad"],
        message=WRONG_VALUE,
    )(backwards_from_a_state)
    known_fault(
        op,
        reason="a recurrent layer crashes on a sequence_length above the number of steps",
        seen=SEEN,
        checks=["error"],
        statuses=["fail", "crash"],
    )(length_above_the_steps)


@known_fault(
    "stacked_gru",
    reason="the gradients of nn.GRU are NaN once a reset gate underflows",
    seen=SEEN,
    checks=["grad"],
    message="got +nan",
)
def closed_reset_gate(
    x: Array, h0: Array | None, weight_ih: list[Array], weight_hh: list[Array], dtype: str
) -> bool:
    """
    gru = nn.GRU(1, 1)
    gru.weight_ih_l0.set_value(paddle.ones([3, 1]))
    gru(paddle.full([1, 1, 1], -200.0))[0].sum().backward()
    gru.weight_ih_l0.grad  # NaN first; right: 0
    """
    from_x, from_h = (largest(np.abs(each[0]).sum(1)) for each in (weight_ih, weight_hh))
    return largest(x) * from_x + max(largest(h0), 1) * from_h > exp_range(dtype)
