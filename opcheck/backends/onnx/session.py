"""Loading a serialised model into ONNX Runtime, and making sure of what an export holds."""

from typing import Any

import onnx
import onnxruntime

VERSIONS = {"onnxruntime": onnxruntime.__version__, "onnx": onnx.__version__}


def session(model_bytes: bytes) -> Any:
    """An InferenceSession on one CPU thread."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 4  # an error is raised as well as logged
    return onnxruntime.InferenceSession(
        model_bytes, options, providers=["CPUExecutionProvider"], enable_fallback=False
    )


def require_node(model_bytes: bytes, op_type: str, opset: int) -> None:
    """An exporter may pick another opset or unroll the operator, which would test neither."""
    model = onnx.load_model_from_string(model_bytes)
    versions = [each.version for each in model.opset_import if each.domain in ("", "ai.onnx")]
    if set(versions) != {opset}:
        raise RuntimeError(f"the export was asked for opset {opset}, but declares {versions}")
    if not any(node.op_type == op_type for node in model.graph.node):
        raise RuntimeError(f"the export at opset {opset} holds no {op_type} node")
