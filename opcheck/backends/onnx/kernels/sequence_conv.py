"""The kernel of `sequence_conv`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.padding import along_steps
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged, Tensor


@kernel("sequence_conv", calls="Conv", opsets=[13], dtypes=NO_FLOAT64)
def sequence_conv(
    opset: int, x: Ragged[Array], weight: Array, context_length: int, context_start: int | None
) -> Tensor:
    graph = Graph(opset)
    before = context_length // 2 if context_start is None else -context_start
    pads = [before, context_length - 1 - before]
    if min(pads) < 0:
        raise Unsupported(
            "a window that leaves out its own row needs negative pads, which Conv lacks"
        )
    filters = weight.reshape(context_length, x.values.shape[1], weight.shape[1]).T
    return along_steps(
        graph, x, lambda batch: graph.node("Conv", batch, graph.constant(filters), pads=pads)
    )
