extends: binary_promotion
cases:
  - {name: both_half_types, inputs: {y: {dtype: bfloat16}}, dtypes: [float16], tags: [quick]}

  - name: float64_without_axes
    inputs: {y: {dtype: float64, shape: [], data: 0.75}}
    dtypes: [bfloat16, int32]
    tags: [quick]

  - name: half_without_axes
    inputs: {x: {shape: [], data: 0.75}, y: {dtype: int64, shape: [69], integers: [1, 4]}}
    dtypes: [float16]
    tags: [quick]
