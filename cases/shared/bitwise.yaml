extends: [binary_broadcasts, binary_integers, binary_promotion]
cases:
  - {name: booleans, dims: {axes: [261]}, dtypes: [bool]}

  - name: scalar_beyond_53_bits
    inputs: {x: {data: [1, -3, 9007199254740992, 9007199254740994, -9007199254740993]}}
    attrs: {y_scalar: 9007199254740993}
    dtypes: [int64]
    tags: [quick]

  - {name: negative_scalar, attrs: {y_scalar: -8}, dtypes: [int32, int8], tags: [quick]}
