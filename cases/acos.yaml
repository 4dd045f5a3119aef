op: acos
extends: unary_real
cases:
  - {name: near_one, inputs: {x: {shape: [35, 1], uniform: [0.999, 0.9999]}}, dtypes: [float64, float32]}
  - {name: near_minus_one, inputs: {x: {shape: [35, 1], uniform: [-0.9999, -0.999]}}, dtypes: [float64, float32]}
