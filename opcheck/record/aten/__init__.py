"""How ATen's calls are written as ops: one module per family. They are found by listing."""
