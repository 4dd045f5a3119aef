op: softplus
extends: unary
summary: A smooth rectifier.
meaning: |
  out = x if beta * x > threshold else log(1 + exp(beta * x)) / beta

  It keeps its digits where the result is small.
reference: opcheck.reference.unary:softplus
attrs:
  beta: {type: float, default: 1, range: [0.25, 4], edges: [2.5, -0.5]}
  threshold: {type: float, default: 20, range: [1, 30], edges: []}
where: [beta != 0]
