op: hardtanh
extends: unary_exact
summary: Clamps x between two numbers.
meaning: |
  out = min(max(x, min_val), max_val)

  NaN stays NaN. For integers, the bounds lose their fractions. ReLU6 has the bounds
  0 and 6.
reference: opcheck.reference.unary:hardtanh
attrs:
  min_val: {type: float, default: -1, edges: [0, -2.5]}
  max_val: {type: float, default: 1, edges: [2.5, -0.5]}
where: [min_val <= max_val]
dtypes: [float64, float32, float16, bfloat16, int64, int32, int16, int8, uint8]
