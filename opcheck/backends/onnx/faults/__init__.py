"""ONNX Runtime's known faults. Each function's docstring shows the fault without opcheck.

The lines use this function, which runs a graph written in ONNX's text format:

    def run(opset, nodes, dtype="float32", **inputs):
        inputs = {name: numpy.array(values, dtype) for name, values in inputs.items()}
        element = {"float32": "float", "float64": "double"}.get(dtype, dtype)
        typed = ", ".join(f"{element}{list(x.shape)} {name}" for name, x in inputs.items())
        header = f'<ir_version: 10, opset_import: ["": {opset}]>'
        model = onnx.parser.parse_model(f"{header} g({typed}) => ({element}[] y) {{{nodes}}}")
        return onnxruntime.InferenceSession(model.SerializeToString()).run(None, inputs)[0]
"""

from opcheck.backends.registry import Registry

SEEN = "onnxruntime 1.32.0, CPU"
# Takes the arguments of `Backend.known_fault`.
known_fault = Registry(__name__, seen=SEEN, versions={"onnxruntime": "<1.33"}, kind="bug")
