"""Convolution and pooling."""

import math
from functools import partial
from typing import Any

from opcheck.backends.onnx.graph import Graph
from opcheck.backends.onnx.kernels import NO_FLOAT64
from opcheck.backends.onnx.kernels import kernel as register
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


def _convolution(
    op_type: str,
    opset: int,
    x: Array,
    weight: Array,
    bias: Array | None,
    stride: list[int],
    padding: list[int],
    dilation: list[int],
    groups: int,
    output_padding: list[int] | None = None,
) -> Array:
    graph = Graph(opset)
    return graph.result(
        op_type,
        graph.input(x),
        graph.constant(weight),
        graph.constant(bias),
        strides=stride,
        pads=padding * 2,
        dilations=dilation,
        group=groups,
        output_padding=output_padding,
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
    is_dilated = set(dilation) != {1}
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


def max_pool(opset: int, x: Array, **window: Any) -> Array:
    graph = Graph(opset)
    return graph.result("MaxPool", graph.input(x), **_window(opset, x, **window))


@register("max_pool2d_with_indices", calls="MaxPool", opsets=[22])
@register("max_pool3d_with_indices", calls="MaxPool", opsets=[22])
def max_pool_with_indices(opset: int, x: Array, **window: Any) -> tuple[Array, Array]:
    graph, attributes = Graph(opset), _window(opset, x, **window)
    out, indices = graph.run(*graph.node_with_outputs(2, "MaxPool", graph.input(x), **attributes))
    return out, indices % math.prod(x.shape[2:])  # ONNX counts through the whole batch


def avg_pool(
    opset: int,
    x: Array,
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    ceil_mode: bool,
    count_include_pad: bool,
) -> Array:
    graph = Graph(opset)
    attributes = _window(opset, x, kernel, stride, padding, [1] * len(kernel), ceil_mode)
    return graph.result(
        "AveragePool", graph.input(x), count_include_pad=count_include_pad, **attributes
    )


for _rank in (1, 2, 3):
    for _op, _type in (("conv", "Conv"), ("conv_transpose", "ConvTranspose")):
        _register = register(f"{_op}{_rank}d", calls=_type, opsets=[11], dtypes=NO_FLOAT64)
        _register(partial(_convolution, _type))
    _older = [7, 10] if _rank == 2 else []
    register(f"max_pool{_rank}d", calls="MaxPool", opsets=[*_older, 22])(max_pool)
    register(f"avg_pool{_rank}d", calls="AveragePool", opsets=[*_older, 19, 22], dtypes=NO_FLOAT64)(
        avg_pool
    )


@register("col2im", calls="Col2Im", opsets=[18], dtypes=["float32"])
def col2im(
    opset: int,
    x: Array,
    output_size: list[int],
    kernel: list[int],
    stride: list[int],
    padding: list[int],
    dilation: list[int],
) -> Array:
    graph = Graph(opset)
    inputs = graph.input(x), graph.integers(output_size), graph.integers(kernel)
    return graph.result("Col2Im", *inputs, strides=stride, pads=padding * 2, dilations=dilation)
