op: log1p
extends: [unary_real, unary_signed_zero]
cases:
  - {name: near_minus_one, inputs: {x: {shape: [35, 1], uniform: [-0.9999, -0.999]}}, dtypes: [float64, float32]}
