op: reciprocal
extends: [unary_real, unary_signed_zero]
cases:
  - {name: near_zero, inputs: {x: {shape: [35, 1], uniform: [0.01, 0.05]}}, dtypes: [float64, float32, float16, bfloat16]}
  - {name: negative, inputs: {x: {shape: [35, 1], uniform: [-8, -0.1]}}, dtypes: [float64, float32, float16, bfloat16]}
