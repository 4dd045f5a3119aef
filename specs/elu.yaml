op: elu
extends: unary
summary: Exponential linear unit.
meaning: |
  out = scale * (x if x > 0 else alpha * (exp(input_scale * x) - 1))

  It keeps its digits where x is small. SELU and CELU are special cases.
reference: opcheck.reference.unary:elu
attrs:
  alpha: {type: float, default: 1, range: [0.25, 2], edges: [1.75]}
  scale: {type: float, default: 1, range: [0.5, 2], edges: [1.25]}
  input_scale: {type: float, default: 1, range: [0.5, 2], edges: [0.5]}
