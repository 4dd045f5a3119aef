op: expm1
extends: [unary_real, unary_signed_zero]
cases:
  - {name: large, inputs: {x: {shape: [35, 1], uniform: [-60, 60]}}, dtypes: [float64, float32]}
