op: clamp
extends: elementwise_axes
summary: Keeps a tensor between a lower and an upper bound.
meaning: |
  out = minimum(maximum(x, min), max)

  Either bound may be absent. Both are tensors, or both are scalars within the range of the
  dtype of out. The operands broadcast, and out has their promoted dtype. Where min is above
  max, out is max. It is NaN where any operand is. Of 0.0 and -0.0, either is right. On a bound,
  x and the bound share the gradient in any way. `clamp_min` and `clamp_max` are this op.
reference: opcheck.reference.ternary:clamp
dims:
  min_axes: {default: axes}
  max_axes: {default: axes}
inputs:
  x: {normal: [0, 3]}
  min: {shape: [...min_axes], dtype: &any [T, float32, bfloat16, float64, float16, int64, int32, int16, int8, uint8, bool], optional: true, uniform: [-4, 1]}
  max: {shape: [...max_axes], dtype: *any, optional: true, uniform: [-1, 4]}
attrs:
  min_scalar: {type: number, default: null, replaces: min, added: true, edges: [0, -0.75]}
  max_scalar: {type: number, default: null, replaces: max, added: true, edges: [3, 0.75]}
outputs:
  out:
    shape: ["...broadcast(axes, min_axes if given(min) else (), max_axes if given(max) else ())"]
    dtype: result_type(x, min, max, min_scalar, max_scalar)
where: ["(given(min) or given(max)) != (given(min_scalar) or given(max_scalar))"]
dtypes_where: ["kind(x, min, max, min_scalar, max_scalar) != 'bool' or given(min) != given(max)"]
tolerance: {exact: true}
