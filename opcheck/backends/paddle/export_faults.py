"""Known faults of paddle2onnx. Each function's docstring shows the fault without opcheck.

The lines import `numpy` as `np`, `onnxruntime`, `paddle2onnx`, `paddle` and its `nn`, and
`InputSpec` from `paddle.static`.
"""

from functools import partial
from typing import Any

import numpy as np

from opcheck.backends.fault_effects import Tensors, nan_as_state
from opcheck.faults import AsIf, Corrected, Effects, Wrong
from opcheck.interface.backend import Backend
from opcheck.tensors.ragged import Array

SEEN = "paddle2onnx 2.1.0"


def other_lengths(x: Array, sequence_length: Array | None, time_major: bool) -> bool:
    steps = x.shape[0 if time_major else 1]
    return sequence_length is not None and bool((sequence_length != steps).any())


def padded_entries(x: Array, sequence_length: Array | None, time_major: bool) -> Effects:
    """
    gru, x, n = nn.GRU(1, 1), paddle.ones([1, 2, 1]), paddle.to_tensor([1])
    for each in gru.parameters():
        each.set_value(paddle.full_like(each, 0.5))
    gru(x, None, n)[1]  # 0.162
    paddle.jit.save(gru, "gru", [x, None, InputSpec([1], "int64", "n")])
    model = paddle2onnx.export("gru.json", "gru.pdiparams", optimize_tool=None)
    session = onnxruntime.InferenceSession(model)
    session.run(None, {session.get_inputs()[0].name: x.numpy(), "n": [1]})[1]  # 0.288
    """
    if other_lengths(x, sequence_length, time_major):
        yield AsIf(sequence_length=None)


def several_layers(num_layers: int, outputs: Tensors) -> Effects:
    """
    gru, x = nn.GRU(1, 1, num_layers=2), paddle.ones([1, 1, 1])
    gru(x)[1].shape  # [2, 1, 1]
    paddle.jit.save(gru, "gru", [InputSpec(x.shape, name="x")])
    model = paddle2onnx.export("gru.json", "gru.pdiparams", optimize_tool=None)
    onnxruntime.InferenceSession(model).run(None, {"x": x.numpy()})[1].shape  # (1, 1, 1)
    """
    for name in outputs.keys() - {"out"} if num_layers > 1 else ():
        missing = np.full((num_layers - 1, *outputs[name].shape), np.nan)
        states = np.concatenate([*missing, outputs[name]])
        yield Corrected(name, states)
        yield Wrong(name, np.arange(len(states))[:, None, None] < len(states) - len(outputs[name]))


def nan_input(x: Array, outputs: Tensors, **arguments: Any) -> Effects:
    """
    gru, x = nn.GRU(1, 1), paddle.full([1, 1, 1], np.nan)
    gru(x)[0]  # NaN
    paddle.jit.save(gru, "gru", [InputSpec(x.shape, name="x")])
    model = paddle2onnx.export("gru.json", "gru.pdiparams", optimize_tool=None)
    onnxruntime.InferenceSession(model).run(None, {"x": x.numpy()})[0]  # 0
    """
    if np.isnan(x).any():
        yield from nan_as_state(outputs, [arguments["h0"], arguments.get("c0")], max(x.shape[:2]))


def list_known_faults(backend: Backend, op: str) -> None:
    """The LSTM and the GRU go through the same converter."""
    known_fault = partial(
        backend.known_fault, op, seen=SEEN, versions={"paddle2onnx": ">=2.1,<2.2"}, kind="bug"
    )
    reason = "the export ignores sequence_length, and runs every entry over its padding"
    known_fault(reason=reason)(padded_entries)
    known_fault(reason=reason, checks=["error"])(other_lengths)
    known_fault(reason="the export returns the final state of the last layer alone")(several_layers)
    known_fault(
        reason="ONNX Runtime's recurrent kernels turn a NaN into a number",
        seen="onnxruntime 1.32.0",
        versions={"onnxruntime": "<1.33"},
        evidence="The fault is ONNX Runtime's, and not the export's.",
    )(nan_input)
