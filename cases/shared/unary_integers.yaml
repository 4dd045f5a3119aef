# For an op that is exact on integers. A drawn value beyond a dtype's range becomes its end.
extends: unary
cases:
  - name: narrow_integers
    inputs: {x: {shape: [131], uniform: [-300, 300], set: &zero [{at: middle, value: 0}]}}
    dtypes: [int8, uint8]
    tags: [quick]

  - name: int16
    inputs: {x: {shape: [67], uniform: [-5e4, 5e4], set: *zero}}
    dtypes: [int16]
    tags: [quick]

  - name: int32
    inputs: {x: {shape: [67], uniform: [-3e9, 3e9], set: *zero}}
    dtypes: [int32]
    tags: [quick]

  # A float64 or an int32 on the way changes these.
  - name: int64
    inputs:
      x:
        data: [0, 1, -1, 4294967296, -4294967296, 2147483648, 9007199254740993, -9007199254740995,
          9223372036854775807, -9223372036854775807, -9223372036854775808]
    dtypes: [int64]
