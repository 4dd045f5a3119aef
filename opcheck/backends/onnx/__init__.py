"""ONNX Runtime on the CPU: graphs built from ONNX operators, and those that torch exports."""
