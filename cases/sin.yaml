op: sin
extends: [unary_real, unary_signed_zero]
cases:
  - {name: many_turns, inputs: {x: {shape: [35, 1], uniform: [-1000, 1000]}}, dtypes: [float64, float32]}
