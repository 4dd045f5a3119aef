op: sqrt
extends: [unary_real, unary_signed_zero]
cases:
  - {name: near_zero, inputs: {x: {shape: [35, 1], uniform: [1e-3, 0.01]}}, dtypes: [float64, float32, float16, bfloat16]}
