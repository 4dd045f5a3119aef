"""The backend `torch-onnx`: `nn.LSTM` and `nn.GRU` exported by torch, and run by ONNX Runtime."""

from functools import partial
from typing import Any

import numpy as np
import torch

from opcheck.interface.backend import Backend, Unsupported
from opcheck.interface.extras import extra
from opcheck.tensors.dtypes import name_of
from opcheck.tensors.ragged import Array

with extra("onnx"):
    from opcheck.backends.onnx.faults import known_fault
    from opcheck.backends.onnx.graph import run
    from opcheck.backends.onnx.session import VERSIONS
    from opcheck.backends.onnx.torch_export import Architecture, exported

backend = Backend(
    "torch-onnx", dtypes=["float32", "float16"], versions={"torch": torch.__version__, **VERSIONS}
)


def _stack(
    op_type: str,
    opset: int,
    x: Array,
    initial: dict[str, Array | None],
    sequence_length: Array | None,
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
    **parameters: list[Array],
) -> tuple[Array, ...]:
    batch_axis, recurrent = int(time_major), parameters["weight_hh"]
    size, batch = recurrent[0].shape[1], x.shape[batch_axis]
    states = {name: state for name, state in initial.items() if state is not None}
    if opset < 9 and not states:  # there torch cannot export the zeros that it would start from
        states = dict.fromkeys(initial, np.zeros((len(recurrent), batch, size), x.dtype))
    architecture = Architecture(
        op_type,
        name_of(recurrent[0].dtype),
        size,
        num_layers,
        bidirectional,
        time_major,
        states=tuple(states),
        has_lengths=sequence_length is not None,
    )
    feeds = architecture.name_parameters(parameters)
    if sequence_length is None:
        return run(exported(architecture, opset), feeds | states | {"x": x})
    if (sequence_length == 0).any():
        raise Unsupported("torch does not pack a sequence of length 0")
    # Packing takes the longest sequence first.
    order = np.argsort(-sequence_length, kind="stable")
    feeds |= {name: state[:, order] for name, state in states.items()}
    feeds |= {"x": x.take(order, batch_axis), "lengths": sequence_length[order]}
    out, *final = run(exported(architecture, opset), feeds)
    back = np.argsort(order)
    return out.take(back, batch_axis), *(state[:, back] for state in final)


def stacked_lstm(
    opset: int, x: Array, h0: Array | None, c0: Array | None, **rest: Any
) -> tuple[Array, ...]:
    if (h0 is None) != (c0 is None):
        raise ValueError("nn.LSTM takes h0 and c0 as a pair")
    return _stack("LSTM", opset, x, {"h0": h0, "c0": c0}, **rest)


def stacked_gru(opset: int, x: Array, h0: Array | None, **rest: Any) -> tuple[Array, ...]:
    return _stack("GRU", opset, x, {"h0": h0}, **rest)


for _opset in (7, 9, 15):
    backend.kernel("stacked_lstm", f"opset{_opset}")(partial(stacked_lstm, _opset))
    backend.kernel("stacked_gru", f"opset{_opset}")(partial(stacked_gru, _opset))
for function, options in known_fault:  # the same runtime runs the same operators
    if options["op"] in ("stacked_lstm", "stacked_gru"):
        backend.known_fault(**options)(function)
