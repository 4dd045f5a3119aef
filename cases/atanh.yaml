op: atanh
extends: [unary_real, unary_signed_zero]
cases:
  - {name: near_one, inputs: {x: {shape: [35, 1], uniform: [0.999, 0.9999]}}, dtypes: [float64, float32]}
