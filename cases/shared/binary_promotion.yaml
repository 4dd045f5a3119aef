cases:
  # Neither dtype holds the other, so the result has a third.
  - name: int8_and_uint8
    inputs: {x: {integers: [0, 256]}, y: {dtype: int8, integers: [-128, 128], excluding: 0}}
    dtypes: [uint8]
    tags: [quick]

  # A tensor without axes does not widen one that has them.
  - name: int64_without_axes
    inputs: {x: {integers: [0, 128]}, y: {dtype: int64, shape: [], data: 3}}
    dtypes: [int8]
    tags: [quick]
