op: leaky_relu
extends: unary
summary: A rectifier with a slope below zero.
meaning: |
  out = x if x > 0 else negative_slope * x

  The slope may be negative, or more than 1.
reference: opcheck.reference.unary:leaky_relu
attrs:
  negative_slope: {type: float, default: 0.01, range: [-2, 3], edges: [0, -0.5, 2.5]}
