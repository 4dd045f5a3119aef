"""Convolution and pooling of images."""

from typing import Any

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64
from opcheck.backends.onnx.kernels import kernel as register
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


@register("conv2d", calls="Conv", opsets=[11], dtypes=NO_FLOAT64)
def conv2d(
    opset: int,
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
) -> Array:
    graph = Graph(opset)
    inputs = graph.input(x), graph.constant(weight), graph.constant(bias)
    return graph.result(
        "Conv", *inputs, strides=stride, pads=padding * 2, dilations=dilation, group=groups
    )


def _window(
    opset: int,
    x: Array,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    ceil_mode: bool,
) -> dict[str, Any]:
    """The attributes that both pools have."""
    is_dilated = dilation != [1, 1]
    if opset < 10 and (ceil_mode or is_dilated):
        raise Unsupported("ceil_mode and dilation came with opset 10")
    for size, taps, step, pad, gap in zip(
        x.shape[2:], kernel, stride, padding, dilation, strict=True
    ):
        if 2 * pad > taps:
            raise Unsupported("padding of more than half the kernel is valid in ONNX")
        room = size + 2 * pad - gap * (taps - 1) - 1
        if ceil_mode and opset < 22 and room + -room % step >= size + pad:
            raise Unsupported("until opset 22, ONNX keeps a last window that starts beyond x")
    return {
        "kernel_shape": kernel,
        "strides": stride,
        "pads": padding * 2,
        "dilations": dilation if is_dilated else None,
        "ceil_mode": ceil_mode or None,
    }


@register("max_pool2d", calls="MaxPool", opsets=[7, 10, 22])
def max_pool2d(opset: int, x: Array, **window: Any) -> Array:
    graph = Graph(opset)
    return graph.result("MaxPool", graph.input(x), **_window(opset, x, **window))


@register("avg_pool2d", calls="AveragePool", opsets=[7, 10, 19, 22], dtypes=NO_FLOAT64)
def avg_pool2d(opset: int, x: Array, count_include_pad: bool, **window: Any) -> Array:
    graph, attributes = Graph(opset), _window(opset, x, dilation=[1, 1], **window)
    return graph.result(
        "AveragePool", graph.input(x), count_include_pad=count_include_pad, **attributes
    )
