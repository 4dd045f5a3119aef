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
dtypes_where: [x != uint8 or min_val >= 0]
