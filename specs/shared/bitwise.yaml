extends: binary_y_scalar
inputs:
  x: {integers: [-128, 128], differentiable: false}
  y: {dtype: [T, int32, uint8, int64, int16, int8, bool], integers: [-128, 128], differentiable: false}
attrs:
  y_scalar: {edges: [6, true]}
dtypes: [int32, uint8, int64, int16, int8, bool]
dtypes_where: ["kind(y_scalar) != 'float'"]
