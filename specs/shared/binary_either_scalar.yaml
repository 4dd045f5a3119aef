# A Python scalar may take the place of either operand.
extends: binary_y_scalar
attrs:
  x_scalar: {type: number, default: null, replaces: x, added: true, edges: [7, 2.5]}
outputs:
  out:
    shape: ["...broadcast(axes if given(x) else (), y_axes if given(y) else ())"]
    dtype: result_type(x, y, x_scalar, y_scalar)
where: [x_scalar is null or y_scalar is null]
