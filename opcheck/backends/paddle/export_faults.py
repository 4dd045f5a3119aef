"""Known faults of paddle2onnx. Each predicate's docstring shows the fault without opcheck.

The lines import `numpy` as `np`, `onnxruntime`, `paddle2onnx`, `paddle` and its `nn`, and
`InputSpec` from `paddle.static`.
"""

import numpy as np

from opcheck.interface.backend import Backend
from opcheck.tensors.ragged import Array

SEEN = "paddle2onnx 2.1.0"


def padded_entries(x: Array, sequence_length: Array | None, time_major: bool) -> bool:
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
    steps = x.shape[0 if time_major else 1]
    return sequence_length is not None and bool((sequence_length != steps).any())


def several_layers(num_layers: int) -> bool:
    """
    gru, x = nn.GRU(1, 1, num_layers=2), paddle.ones([1, 1, 1])
    gru(x)[1].shape  # [2, 1, 1]
    paddle.jit.save(gru, "gru", [InputSpec(x.shape, name="x")])
    model = paddle2onnx.export("gru.json", "gru.pdiparams", optimize_tool=None)
    onnxruntime.InferenceSession(model).run(None, {"x": x.numpy()})[1].shape  # (1, 1, 1)
    """
    return num_layers > 1


def nan_input(x: Array) -> bool:
    """
    gru, x = nn.GRU(1, 1), paddle.full([1, 1, 1], np.nan)
    gru(x)[0]  # NaN
    paddle.jit.save(gru, "gru", [InputSpec(x.shape, name="x")])
    model = paddle2onnx.export("gru.json", "gru.pdiparams", optimize_tool=None)
    onnxruntime.InferenceSession(model).run(None, {"x": x.numpy()})[0]  # 0
    """
    return bool(np.isnan(x).any())


def list_known_faults(backend: Backend, op: str) -> None:
    """The LSTM and the GRU go through the same converter."""
    backend.known_fault(
        op,
        reason="the export ignores sequence_length, and runs every entry over its padding",
        seen=SEEN,
        message=r"\bgot .* want |accepted an invalid call",
    )(padded_entries)
    backend.known_fault(
        op,
        reason="the export returns the final state of the last layer alone",
        seen=SEEN,
        message="h_n has shape",
    )(several_layers)
    backend.known_fault(
        op,
        reason="ONNX Runtime's recurrent kernels turn a NaN into a number",
        seen="onnxruntime 1.32.0",
        message="want +nan",
    )(nan_input)
