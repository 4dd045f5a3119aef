op: sigmoid
extends: unary_real
summary: Logistic function.
meaning: |
  out = 1 / (1 + exp(-x))

  It reaches 0 and 1 where x is large.
reference: opcheck.reference.unary:sigmoid
# As in silu, a kernel may go through tanh, or a ratio of polynomials that it adds to 1/2.
tolerance: {floor: 0.25}
