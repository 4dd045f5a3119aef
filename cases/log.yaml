op: log
extends: unary_real
cases:
  - {name: near_zero, inputs: {x: {shape: [35, 1], uniform: [1e-3, 0.01]}}, dtypes: [float64, float32, float16, bfloat16]}
  - {name: near_one, inputs: {x: {shape: [35, 1], uniform: [0.99, 1.01]}}, dtypes: [float64, float32]}
