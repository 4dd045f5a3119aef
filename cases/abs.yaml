op: abs
extends: [unary_exact, unary_signed_zero]
cases:
  - {name: at_zero, inputs: {x: {integers: [-2, 3]}}, dtypes: [float64, float32, float16, bfloat16], tags: [quick]}
