op: asin
extends: unary_real
summary: Inverse sine.
meaning: |
  out lies from -pi / 2 to pi / 2. It is NaN where abs(x) > 1. A zero keeps its sign.
reference: opcheck.reference.unary:asin
inputs: {x: {uniform: [-0.95, 0.95]}}
