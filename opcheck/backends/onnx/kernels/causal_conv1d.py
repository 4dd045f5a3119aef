"""The kernel of `causal_conv1d`."""

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64, kernel
from opcheck.backends.onnx.kernels.linear_units import activate
from opcheck.backends.onnx.kernels.padding import along_steps
from opcheck.tensors.ragged import Array, Ragged, Tensor


@kernel("causal_conv1d", calls="Conv, CausalConvWithState", opsets=[13, 27], dtypes=NO_FLOAT64)
def causal_conv1d(
    opset: int, x: Ragged[Array], weight: Array, bias: Array | None, activation: str
) -> Tensor:
    graph, (taps, channels) = Graph(opset), weight.shape

    def convolve(batch: str) -> str:
        inputs = batch, graph.constant(weight.T[:, None]), graph.constant(bias)
        if opset >= 27:
            fused = "silu" if activation == "silu" else "none"
            return graph.node_with_outputs(2, "CausalConvWithState", *inputs, activation=fused)[0]
        out = graph.node("Conv", *inputs, group=channels, pads=[taps - 1, 0])
        return activate(graph, activation, out)

    return along_steps(graph, x, convolve)
