"""Kernels that build a graph. Each takes the opset first, and has a form for each of `opsets`.

An opset is listed where the meaning or signature changed, or where it adds a dtype that runs.
"""

from opcheck.backends.registry import Registry

kernel = Registry(__name__)

# For operators that ONNX Runtime has in fewer dtypes than the backend's, or in more.
NO_FLOAT64 = ("float32", "float16")
WITH_BFLOAT16 = ("float64", "float32", "float16", "bfloat16")
