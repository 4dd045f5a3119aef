"""The backend `onnxruntime`: graphs built directly from ONNX operators, with a form per opset."""

from functools import partial

from opcheck.interface.backend import Backend
from opcheck.interface.extras import extra

with extra("onnx"):
    from opcheck.backends.onnx.faults import known_fault
    from opcheck.backends.onnx.kernels import kernel
    from opcheck.backends.onnx.session import VERSIONS

backend = Backend("onnxruntime", dtypes=["float64", "float32", "float16"], versions=VERSIONS)

for function, options in kernel:
    for opset in options["opsets"]:
        register = backend.kernel(options["op"], f"opset{opset}", options.get("dtypes"))
        register(partial(function, opset))
for function, options in known_fault:
    backend.known_fault(**options)(function)
