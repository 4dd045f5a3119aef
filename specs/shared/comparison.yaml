extends: binary_y_scalar
inputs:
  x: {differentiable: false}
  y: {differentiable: false}
attrs:
  y_scalar: {edges: [0, -0.75]}
outputs:
  out: {dtype: bool}
