"""What the LSTM and the GRU over packed sequences share. Their input is already projected.

ONNX's operators always project, so their input weights only put the blocks in ONNX's order.
"""

from typing import Any

import numpy as np

from opcheck.backends.onnx.graph import Graph
from opcheck.interface.backend import Unsupported
from opcheck.tensors.ragged import Array, Ragged


def activation_attributes(*names: str) -> dict[str, Any]:
    identities = names.count("identity")
    return {
        "activations": ["Affine" if name == "identity" else name.title() for name in names],
        "activation_alpha": [1.0] * identities or None,
        "activation_beta": [0.0] * identities or None,
    }


def identity_weight(x: Ragged[Array]) -> Array:
    if not np.isfinite(x.values).all():
        raise Unsupported(
            "ONNX multiplies x by a matrix, which spreads an infinity or NaN over its row"
        )
    return np.eye(x.values.shape[1], dtype=x.values.dtype)


def weight_constants(graph: Graph, w: Array, r: Array, bias: Array) -> list[str]:
    """ONNX has a second bias, for the state's product."""
    return [graph.constant(each[None]) for each in (w, r, np.pad(bias, (0, len(bias))))]
