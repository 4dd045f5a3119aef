"""ONNX's node tests, as known answers for the references."""
