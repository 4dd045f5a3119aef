cases:
  # The scalar must not pass through a float32, and an integer must not pass through any float.
  - {name: precise_scalar, attrs: {y_scalar: 0.3}, dtypes: [float64], tags: [quick]}

  - name: scalar_beyond_53_bits
    inputs: {x: {data: [1, -3, 9007199254740992, 9007199254740993, 9007199254740994, -9007199254740993]}}
    attrs: {y_scalar: 9007199254740993}
    dtypes: [int64]
    tags: [quick]

  - {name: int_scalar, attrs: {y_scalar: 2}, dtypes: [int8, float16], tags: [quick]}

  - name: scalar_past_16_bits
    dims: {axes: [66001]}
    attrs: {y_scalar: 0.75}
    grad: false
    dtypes: [bfloat16, float32, float16]
    max_dtypes: 1
    tags: [quick]
