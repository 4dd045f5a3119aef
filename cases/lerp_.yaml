op: lerp_
extends: lerp_operands
cases:
  # Only the change shows a fault in so small a step.
  - {name: small_step, attrs: {weight_scalar: 1e-4}, inputs: {x: {uniform: [0.5, 2]}}, grad: false, dtypes: [float32]}
