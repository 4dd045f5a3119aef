op: tan
extends: [unary_real, unary_signed_zero]
cases:
  - {name: near_a_pole, inputs: {x: {shape: [35, 1], uniform: [1.56, 1.57]}}, dtypes: [float64, float32]}
  - {name: second_branch, inputs: {x: {shape: [35, 1], uniform: [2, 4.2]}}, dtypes: [float64, float32, float16, bfloat16]}
