extends: binary_operands
outputs:
  out: {shape: ["...broadcast(axes, y_axes)"], dtype: "result_type(x, y)"}
