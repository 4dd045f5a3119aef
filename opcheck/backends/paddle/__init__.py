"""Paddle 3 on the CPU, and its recurrent layers exported by paddle2onnx."""
