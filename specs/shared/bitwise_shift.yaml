extends: binary_either_scalar
inputs:
  x: {integers: [-128, 128], differentiable: false}
  y: {dtype: [T, int32, uint8, int64, int16, int8, bool], integers: [0, 8], differentiable: false}
attrs:
  x_scalar: {edges: [77]}
  y_scalar: {edges: [3]}
dtypes: [int32, uint8, int64, int16, int8, bool]
dtypes_where: ["kind(x, y, x_scalar, y_scalar) == 'int'"]
