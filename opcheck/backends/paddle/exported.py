"""The backend `paddle2onnx`: `paddle.nn.LSTM` and `GRU`, exported and run by ONNX Runtime."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from opcheck.backends.paddle.export_faults import list_known_faults
from opcheck.interface.backend import Backend
from opcheck.interface.extras import extra
from opcheck.tensors.ragged import Array

with extra("paddle"):
    import paddle
    import paddle2onnx

    from opcheck.backends.paddle.layers import Stack, initial_states

OPSETS = (7, 9, 15)


def _setup() -> None:
    """Importing ONNX Runtime starts a thread, after which the fork server could not fork."""
    with extra("paddle"):
        backend.versions |= import_module("opcheck.backends.onnx.session").VERSIONS
    paddle.set_device("cpu")
    paddle.disable_signal_handler()


backend = Backend(
    "paddle2onnx",
    ["float32"],  # ONNX Runtime has no LSTM or GRU in float64, and Paddle none in a half type
    {"paddlepaddle": paddle.__version__, "paddle2onnx": paddle2onnx.__version__},
    _setup,
)


@dataclass(frozen=True)
class _Model:
    """All that an export depends on. The checks of one case share it."""

    stack: Stack
    signature: tuple[tuple[str, tuple[int, ...], str], ...]  # name, shape and dtype of each input
    content: bytes
    parameters: dict[str, Array] = field(compare=False)


def _named(parameters: dict[str, list[Array]], stack: Stack) -> dict[str, Array]:
    """Entry k of each list, under the name that Paddle gives it."""
    directions = ["", "_reverse"] if stack.bidirectional else [""]
    suffixes = [f"_l{layer}{each}" for layer in range(stack.num_layers) for each in directions]
    return {
        name + suffix: array
        for name, arrays in parameters.items()
        for suffix, array in zip(suffixes, arrays, strict=True)
    }


@lru_cache(maxsize=4)
def _exports(model: _Model) -> dict[int, bytes]:
    """At every opset, since saving the layer takes far longer than converting it."""
    layer = model.stack.layer()
    for name, array in model.parameters.items():
        getattr(layer, name).set_value(array)
    layer.eval()
    specs = {
        name: paddle.static.InputSpec(shape, dtype, name) for name, shape, dtype in model.signature
    }
    states = [specs[name] for name in ("h0", "c0") if name in specs]
    arguments = [specs["x"], states or None, specs.get("sequence_length")]
    with TemporaryDirectory() as folder:
        path = Path(folder, "layer")
        paddle.jit.save(layer, str(path), arguments)
        # The default optimiser would install packages by itself.
        export = partial(paddle2onnx.export, auto_upgrade_opset=False, optimize_tool=None)
        return {n: export(f"{path}.json", f"{path}.pdiparams", opset_version=n) for n in OPSETS}


@lru_cache(maxsize=8)
def _session(model: _Model, opset: int) -> Any:
    from opcheck.backends.onnx.session import require_node, session  # see `_setup`

    exported = _exports(model)[opset]
    require_node(exported, model.stack.kind, opset)
    return session(exported)


def _run(
    kind: str,
    opset: int,
    states: dict[str, Array | None],
    x: Array,
    sequence_length: Array | None,
    num_layers: int,
    bidirectional: bool,
    time_major: bool,
    **parameters: list[Array],
) -> tuple[Array, ...]:
    initial_states(*states.values())
    size = parameters["weight_hh"][0].shape[1]
    stack = Stack(kind, x.shape[2], size, num_layers, bidirectional, time_major)
    inputs = {"x": x, **states, "sequence_length": sequence_length}
    feeds = {name: array for name, array in inputs.items() if array is not None}
    signature = tuple((name, array.shape, array.dtype.name) for name, array in feeds.items())
    named = _named(parameters, stack)
    content = b"".join(array.tobytes() for array in named.values())
    return tuple(_session(_Model(stack, signature, content, named), opset).run(None, feeds))


def _register(opset: int) -> None:
    @backend.kernel("stacked_lstm", f"opset{opset}")
    def stacked_lstm(h0: Array | None, c0: Array | None, **rest: Any) -> tuple[Array, ...]:
        return _run("LSTM", opset, {"h0": h0, "c0": c0}, **rest)

    @backend.kernel("stacked_gru", f"opset{opset}")
    def stacked_gru(h0: Array | None, **rest: Any) -> tuple[Array, ...]:
        return _run("GRU", opset, {"h0": h0}, **rest)


for each in OPSETS:
    _register(each)
for op in ("stacked_lstm", "stacked_gru"):
    list_known_faults(backend, op)
