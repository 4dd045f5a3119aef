op: acosh
extends: unary_real
cases:
  # These lie outside the domain.
  - {name: near_zero, inputs: {x: {uniform: [-0.01, 0.01]}}, grad: false, dtypes: [float32]}
  - {name: near_one, inputs: {x: {shape: [35, 1], uniform: [1.0001, 1.001]}}, dtypes: [float64, float32]}
