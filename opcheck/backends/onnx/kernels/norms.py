"""Layer, RMS, group and batch normalisation."""

import numpy as np
from onnx import TensorProto

from opcheck.backends.onnx.graph import Graph, float_attribute
from opcheck.backends.onnx.kernels import WITH_BFLOAT16, kernel
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array


def _filled(parameter: Array | None, value: int, x: Array, axis: int) -> Array:
    """For a parameter that is optional here and not in ONNX."""
    return np.full(x.shape[axis], value, x.dtype) if parameter is None else parameter


def _precision(x: Array, eps: float) -> dict[str, float]:
    """Unless told otherwise, ONNX takes the statistics of float64 in float32."""
    stash_type = TensorProto.DOUBLE if x.dtype == np.float64 else TensorProto.FLOAT
    return {"epsilon": float_attribute("eps", eps, x), "stash_type": stash_type}


@kernel("layer_norm", calls="LayerNormalization", opsets=[17], dtypes=WITH_BFLOAT16)
def layer_norm(opset: int, x: Array, weight: Array | None, bias: Array | None, eps: float) -> Array:
    graph = Graph(opset)
    parameters = map(graph.constant, (_filled(weight, 1, x, -1), bias))
    return graph.result("LayerNormalization", graph.input(x), *parameters, **_precision(x, eps))


@kernel("rms_norm", calls="RMSNormalization", opsets=[23])
def rms_norm(opset: int, x: Array, weight: Array | None, eps: float) -> Array:
    graph = Graph(opset)
    scale = graph.constant(_filled(weight, 1, x, -1))
    return graph.result("RMSNormalization", graph.input(x), scale, **_precision(x, eps))


# The operator of opset 18 had one weight per group, and ONNX has withdrawn it.
@kernel("group_norm", calls="GroupNormalization", opsets=[21])
def group_norm(
    opset: int, x: Array, weight: Array | None, bias: Array | None, groups: int, eps: float
) -> Array:
    graph = Graph(opset)
    parameters = map(graph.constant, (_filled(weight, 1, x, 1), _filled(bias, 0, x, 1)))
    return graph.result(
        "GroupNormalization", graph.input(x), *parameters, num_groups=groups, **_precision(x, eps)
    )


@kernel("batch_norm", calls="BatchNormalization", opsets=[15])
def batch_norm(
    opset: int,
    x: Array,
    weight: Array | None,
    bias: Array | None,
    running_mean: Array | None,
    running_var: Array | None,
    training: bool,
    momentum: float,
    eps: float,
) -> Array:
    if training and running_var is not None:
        raise Unsupported("ONNX updates the running variance without the factor n / (n - 1)")
    if not training and running_var is None:
        raise ValueError("inference needs running statistics")
    graph = Graph(opset)
    parameters = map(graph.constant, (_filled(weight, 1, x, 1), _filled(bias, 0, x, 1)))
    # In training, ONNX Runtime writes into the statistics, so they cannot be constants.
    given = graph.input if training else graph.constant
    statistics = map(given, (_filled(running_mean, 0, x, 1), _filled(running_var, 1, x, 1)))
    inputs = graph.input(x), *parameters, *statistics
    attributes = {"epsilon": float_attribute("eps", eps, x), "training_mode": training}
    outputs = graph.node_with_outputs(1 + 2 * training, "BatchNormalization", *inputs, **attributes)
    return graph.run(outputs[0])[0]
