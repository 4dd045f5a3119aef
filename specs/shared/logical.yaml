extends: binary
inputs:
  x: {integers: [-1, 2], differentiable: false}
  y: {integers: [-1, 2], differentiable: false}
outputs:
  out: {dtype: bool}
