op: lerp
extends: lerp_operands
summary: Interpolates linearly between two tensors.
meaning: |
  out = x + weight * (end - x)

  The operands broadcast. weight may lie outside 0 to 1, and may have another dtype if it has
  no axes. NaN is passed on. Infinity is not defined, since it depends on the order of the terms.
reference: opcheck.reference.ternary:lerp
outputs:
  out:
    shape: ["...broadcast(axes, end_axes, weight_axes if given(weight) else ())"]
    dtype: result_type(x, end, weight)
