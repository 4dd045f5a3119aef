op: erf
extends: unary_real
summary: Error function.
meaning: |
  out = 2 / sqrt(pi) * (the integral of exp(-t^2) from 0 to x)

  A zero keeps its sign.
reference: opcheck.reference.unary:erf
# The usual vector code, which torch.compile has too, subtracts from 1 even where x is small.
tolerance: {floor: 1}
