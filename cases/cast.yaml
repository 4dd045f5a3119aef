op: cast
edges: true
cases:
  - name: from_floats
    inputs:
      x:
        data: [
          # Fractions, the ties of fp4, and the ends of the integer dtypes.
          0, -0.0, 0.25, 0.5, 0.75, 1, 1.25, 1.5, 1.75, 2.5, 3.5, 5, 6, 7, 7.9, -0.9, -1.5, -2.5,
          -8, 15.5, 127.9, -128.9, 255.5, 32767.5, 2147483520,
          # For each float dtype: a tie that goes down, one that goes up, and just above a tie.
          1.125, -1.375, 1.126953125, 1.0625, -1.1875, 1.0634765625, 1.00390625, -1.01171875,
          1.00396728515625, 1.00048828125, -1.00146484375, 1.0004959106445312, 1.0000000596046448,
          -1.0000001788139343, 1.0000000605359674,
          # Its least subnormal, the ties on both sides of that, and just below it.
          0.001953125, 0.0009765625, -0.0029296875, 0.00146484375, 1.52587890625e-05,
          7.62939453125e-06, -2.288818359375e-05, 1.1444091796875e-05, 5.960464477539063e-08,
          2.9802322387695312e-08, -8.940696716308594e-08, 4.470348358154297e-08,
          9.183549615799121e-41, 4.591774807899561e-41, -1.3775324423698682e-40,
          6.887662211849341e-41, 1.401298464324817e-45, 7.006492321624085e-46,
          -2.1019476964872256e-45, 1.0509738482436128e-45,
          # Its largest value, and where it begins to overflow.
          448, 464, 465, -480, 57344, 61439, 61440, 65504, 65519, -65520, 3.3895313892515355e+38,
          3.4028234663852886e+38, -1e+39,
          .inf, -.inf, .nan,
        ]
    matrix: &every_dtype
      to: [float64, float32, float16, bfloat16, float8_e4m3fn, float8_e5m2, float4_e2m1fn,
        float8_e8m0fnu, int64, int32, int16, int8, int4, uint32, uint16, uint8, uint4, bool]
    dtypes: &wide [float64, float32, float16, bfloat16]
    tags: [quick]

  # Each dtype cuts these off at the ends of its own range.
  - name: from_narrow_dtypes
    inputs:
      x:
        shape: [300]
        normal: [0, 6]
        set: [{at: [0], value: 0}, {at: [1], value: 1}]
    matrix: *every_dtype
    dtypes: [float4_e2m1fn, int4, uint4, bool]
    tags: [quick]

  - name: from_float8
    inputs:
      x:
        data: [0, -0.0, 1.52587890625e-5, 0.001953125, -0.005859375, 0.015625, 0.25, 0.75, 1, 1.125,
          -1.375, 1.5, 2.5, 5, -7, 15, 120, 240, 256, -448, 512, 57344, .inf, .nan]
    matrix: *every_dtype
    dtypes: [float8_e4m3fn, float8_e5m2, float8_e8m0fnu]
    tags: [quick]

  - name: from_8_bit_integers
    inputs: {x: {shape: [300], uniform: [-260, 260]}}
    matrix: *every_dtype
    dtypes: [int8, uint8]
    tags: [quick]

  - name: from_16_bit_integers
    inputs: {x: {shape: [300], normal: [0, 25000], set: &small [{at: [0], value: 0}, {at: [1], value: 5}, {at: [2], value: 257}, {at: [3], value: 2051}]}}
    matrix: *every_dtype
    dtypes: [int16, uint16]
    tags: [quick]

  - name: from_wide_integers
    inputs: {x: {shape: [300], normal: [0, 2e9], set: *small}}
    matrix: *every_dtype
    dtypes: [int64, int32, uint32]
    tags: [quick]

  # A float64 on the way loses the last bits of these.
  - name: beyond_53_bits
    inputs: {x: {data: [9007199254740993, -9007199254740995, 9223372036854775807, 4294967296]}}
    matrix: {to: [int64, int32, uint8, bool, float64, float32]}
    dtypes: [int64]

  - name: overflow
    inputs: {x: {data: [440, 448, 464, 480, -1000, 57344, 60000, 61440, -65000, .inf, -.inf, .nan]}}
    matrix: {to: [float8_e4m3fn, float8_e5m2], saturate: [true, false]}
    dtypes: [float32, float16, bfloat16]
    tags: [quick]

  # Whole vectors and a tail.
  - name: model_sized
    dims: {...: [9, 4099]}
    matrix: {to: [float16, bfloat16, float8_e4m3fn, int8]}
    dtypes: [float32]
    tags: [quick]

  - {name: empty, dims: {...: [0, 3]}, attrs: {to: float16}, dtypes: [float32, int64]}
