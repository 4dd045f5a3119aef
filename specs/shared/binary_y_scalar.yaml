# A Python scalar may take the place of y.
extends: binary_operands
attrs:
  y_scalar: {type: number, default: null, replaces: y, added: true, edges: [3, -0.75]}
outputs:
  out: {shape: ["...broadcast(axes, y_axes if given(y) else ())"], dtype: "result_type(x, y, y_scalar)"}
