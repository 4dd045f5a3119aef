op: relu
extends: unary_exact
cases:
  - {name: at_zero, inputs: {x: {integers: [-2, 3]}}, dtypes: [float64, float32, float16, bfloat16], tags: [quick]}
