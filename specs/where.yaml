op: where
extends: elementwise_axes
summary: Takes each element from one of two operands, as a condition says.
meaning: |
  out = x if condition else y

  All three broadcast, and out has the promoted dtype of x and y. The element that is not
  taken has no effect, even if it is NaN, and its gradient is 0.
reference: opcheck.reference.ternary:where
dims:
  y_axes: {default: axes}
  condition_axes: {default: axes}
inputs:
  y: {shape: [...y_axes], dtype: [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8, bool]}
  condition: {shape: [...condition_axes], dtype: bool}
attrs:
  x_scalar: {type: number, default: null, replaces: x, added: true, edges: [7, 2.5]}
  y_scalar: {type: number, default: null, replaces: y, added: true, edges: [0, -0.75]}
outputs:
  out:
    shape: ["...broadcast(condition_axes, axes if given(x) else (), y_axes if given(y) else ())"]
    dtype: result_type(x, y, x_scalar, y_scalar)
tolerance: {exact: true}
