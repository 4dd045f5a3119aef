# Both signs, over the whole range of each dtype. y is never 0, so the divisions can use them too.
cases:
  - name: small_integers
    inputs: {x: {shape: [261], integers: [-9, 10]}, y: {integers: [-4, 5], excluding: 0}}
    dtypes: [int64, int32]
    tags: [quick]

  - name: integers_of_8_bits
    inputs: {x: {shape: [261], integers: [-140, 140]}, y: {integers: [-200, 200], excluding: 0}}
    dtypes: [int8, uint8]
    tags: [quick]

  - name: integers_of_16_bits
    inputs: {x: {shape: [69], integers: &range [-32767, 32768]}, y: {integers: *range, excluding: 0}}
    dtypes: [int16]
    tags: [quick]

  # A float32 on the way loses the last bits of these, and a float64 those of the next.
  - name: beyond_24_bits
    inputs:
      x: {data: [16777217, -16777217, 16777216, 2147483647, -2147483648, 2147483647, -2147483647, 1073741827]}
      y: {data: [16777216, -16777216, 16777217, 1, 2147483647, -2, 3, 1073741826]}
    dtypes: [int32]
    tags: [quick]

  - name: beyond_53_bits
    inputs:
      x:
        data: [9007199254740993, -9007199254740993, 9007199254740992, 9223372036854775807,
          -9223372036854775808, 9223372036854775807, -9223372036854775807, 4611686018427387907, 4294967296]
      y:
        data: [9007199254740992, -9007199254740992, 9007199254740993, 1,
          9223372036854775807, -2, 3, 4611686018427387906, 8589934592]
    dtypes: [int64]
    tags: [quick]
