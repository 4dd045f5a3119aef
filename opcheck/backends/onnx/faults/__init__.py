"""ONNX Runtime's known faults. Each predicate's docstring shows the fault without opcheck."""

from opcheck.backends.catalogue import Catalogue

known_fault = Catalogue(__name__)  # takes the arguments of `Backend.known_fault`
SEEN = "onnxruntime 1.32.0, CPU"
