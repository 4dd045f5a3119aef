op: exp
extends: unary_real
cases:
  - {name: large, inputs: {x: {shape: [35, 1], uniform: [-60, 60]}}, dtypes: [float64, float32]}
