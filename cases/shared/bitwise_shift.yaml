extends: [binary_broadcasts, binary_promotion]
cases:
  - name: every_count_of_32_bits
    inputs: {x: {shape: [261], integers: [-2147483648, 2147483648]}, y: {integers: [0, 32]}}
    dtypes: [int32]

  - name: every_count_of_64_bits
    inputs:
      x: {data: [[9007199254740993], [-9007199254740993], [9223372036854775807], [-1], [1]]}
      y: {shape: [5, 131], integers: [0, 64]}
    dtypes: [int64]
    tags: [quick]

  # Hardware takes the count modulo the width.
  - name: counts_out_of_range
    inputs: {x: {shape: [261]}, y: {integers: [-9, 73]}}
    dtypes: [int64, int32, int16, int8, uint8]
    tags: [quick]
