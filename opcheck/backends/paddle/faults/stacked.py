"""Faults of the kernel under paddle.nn.LSTM and GRU, and of paddle.nn.RNN."""

from collections.abc import Collection
from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors
from opcheck.backends.paddle.faults import NULL_TENSOR, known_fault
from opcheck.backends.paddle.faults.sizes import exp_range, largest
from opcheck.faults import Corrected, Effects, Workaround, Wrong
from opcheck.tensors.dtypes import cast, is_float
from opcheck.tensors.keys import flatten, name_in, nest
from opcheck.tensors.ragged import Array


def _steps(x: Array, time_major: bool) -> int:
    return x.shape[0 if time_major else 1]


def _entry_by_entry(
    cotangents: Tensors, wrt: Collection[str], dtype: str, arguments: dict[str, Any]
) -> Tensors:
    """Paddle's own gradients, from one call for each entry of the batch, without its padding."""
    from opcheck.backends.paddle.backend import backend  # it imports this package

    def tracked(array: Array) -> Any:
        return backend.track(backend.wrap(cast(array, dtype)))

    lengths, time_major = arguments["sequence_length"], arguments["time_major"]
    floats = {
        k: a for k, a in flatten(arguments).items() if isinstance(a, np.ndarray) and is_float(a)
    }
    tensors = {key: tracked(array) for key, array in floats.items()}
    kernel = backend.kernels["stacked_lstm" if "c0" in arguments else "stacked_gru", "default"]
    states, total = [name for name in ("h0", "c0") if name in tensors], 0
    for n, length in enumerate(lengths.tolist()):
        entry = np.s_[:, n : n + 1]
        steps = np.s_[:length, n : n + 1] if time_major else np.s_[n : n + 1, :length]
        own = {"x": tensors["x"][steps], "sequence_length": None}
        own |= {name: tensors[name][entry] for name in states}
        if length:
            results = kernel.function(**arguments | nest(tensors) | own)
        else:
            results = (None, *(own[name] for name in states))
        for name, result in zip(("out", "h_n", "c_n"), results, strict=False):
            if result is not None:
                pull = cotangents[name][steps if name == "out" else entry]
                total += (result * backend.wrap(cast(pull, dtype))).sum()
    asked = [key for key in tensors if name_in(key) in wrt]
    (grads,) = backend.backward([total], [tracked(np.ones(()))], [tensors[key] for key in asked], 1)
    return dict(zip(asked, map(backend.unwrap, grads), strict=True))


def frozen_parameters(wrt: Collection[str]) -> bool:
    """
    gru = nn.GRU(1, 1)
    gru.bias_hh_l0.stop_gradient = True
    gru(paddle.ones([1, 1, 1]))[0].sum().backward()  # ValueError
    """
    return bool(wrt) and not {"weight_ih", "weight_hh", "bias_ih", "bias_hh"} <= set(wrt)


def backwards_from_a_state(
    cotangents: Tensors, wrt: Collection[str], dtype: str, **arguments: Any
) -> Effects:
    """
    lstm, states = nn.LSTM(1, 1, direction="bidirectional"), [paddle.ones([2, 1, 1])] * 2
    lstm(paddle.ones([1, 2, 1]), states, paddle.to_tensor([1]))[0].sum().backward()
    lstm.weight_hh_l0_reverse.grad  # zeros
    lstm.bias_hh_l0_reverse.grad  # not zeros; with one step from a state of 1, the two are equal
    """
    lengths, steps = arguments["sequence_length"], _steps(arguments["x"], arguments["time_major"])
    is_padded = lengths is not None and (lengths < steps).any()
    if arguments["bidirectional"] and arguments["h0"] is not None and is_padded:
        last_forward = f"[{2 * arguments['num_layers'] - 2}]"  # nothing of the fault reaches these
        grads = _entry_by_entry(cotangents, wrt, dtype, arguments)
        if any(np.isnan(each).any() for each in grads.values()):  # see `closed_reset_gate`
            grads = _entry_by_entry(cotangents, wrt, "float64", arguments)
        for key, gradient in grads.items():
            yield from [] if key.endswith(last_forward) else [Corrected(f"grad {key}", gradient)]


def nonfinite_in_a_padded_batch(
    x: Array, sequence_length: Array | None, time_major: bool, outputs: Tensors, cotangents: Tensors
) -> Effects:
    """
    x, length = paddle.to_tensor([[[1.0], [np.nan]]]), paddle.to_tensor([1])
    nn.GRU(1, 1)(x, None, length)[1]  # NaN; right: the state after the first step
    nn.RNN(nn.GRUCell(1, 1))(x, None, length)[1]  # NaN
    """
    if sequence_length is None or np.isfinite(x).all():
        return
    by_step = x if time_major else x.swapaxes(0, 1)
    is_padding = np.arange(len(by_step))[:, None, None] >= sequence_length[:, None]
    entries = is_padding.any(0) & ~np.isfinite(by_step).all((0, 2)).reshape(-1, 1)
    for name in outputs:
        where = entries[:, None] if name == "out" and not time_major else entries
        yield Wrong(name, where, values=np.nan)
    if cotangents:
        is_odd = (is_padding if time_major else is_padding.swapaxes(0, 1)) & ~np.isfinite(x)
        yield Wrong("grad", values=np.nan)
        yield Workaround(x=np.where(is_odd, 0, x))


for op in ("stacked_lstm", "stacked_gru", "dynamic_rnn"):
    known_fault(
        op,
        reason="padded steps are masked by multiplying with 0, which lets a NaN through",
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
        statuses=["error"],
        message=NULL_TENSOR,
    )(frozen_parameters)
    known_fault(
        op,
        reason="the gradients of the backward direction take 0 for the state of a padded entry",
        checks=["grad"],
    )(backwards_from_a_state)
    known_fault(
        op,
        reason="a recurrent layer crashes on a sequence_length above the number of steps",
        checks=["error"],
        statuses=["fail", "crash"],
    )(length_above_the_steps)


@known_fault(
    "stacked_gru",
    reason="the gradients of nn.GRU are NaN once a reset gate underflows",
    checks=["grad"],
)
def closed_reset_gate(
    x: Array, h0: Array | None, weight_ih: list[Array], weight_hh: list[Array], dtype: str
) -> Effects:
    """
    gru = nn.GRU(1, 1)
    gru.weight_ih_l0.set_value(paddle.ones([3, 1]))
    gru(paddle.full([1, 1, 1], -200.0))[0].sum().backward()
    gru.weight_ih_l0.grad  # NaN first; right: 0
    """
    from_x, from_h = (largest(np.abs(each[0]).sum(1)) for each in (weight_ih, weight_hh))
    if (reach := largest(x) * from_x + max(largest(h0), 1) * from_h) > exp_range(dtype):
        yield Wrong("grad", values=np.nan)
        yield from [Workaround(dtype="float64")] if reach < exp_range("float64") else []
