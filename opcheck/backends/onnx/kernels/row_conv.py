"""The kernel of `row_conv`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.linear_units import activate
from opcheck.backends.onnx.kernels.padding import along_steps
from opcheck.tensors.ragged import Array, Tensor


@kernel("row_conv", calls="Conv", opsets=[13], dtypes=NO_FLOAT64)
def row_conv(opset: int, x: Tensor, weight: Array, activation: str) -> Tensor:
    graph, (taps, channels) = Graph(opset), weight.shape

    def convolve(batch: str) -> str:
        filters = graph.constant(weight.T[:, None])
        out = graph.node("Conv", batch, filters, group=channels, pads=[0, taps - 1])
        return activate(graph, activation, out)

    return along_steps(graph, x, convolve)
