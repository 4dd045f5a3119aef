op: cast
summary: Converts a tensor from the dtype under test to any other.
meaning: |
  To a float dtype, out is the nearest value, subnormals included, and a tie goes
  to even. A float64 or an integer may be rounded to float32 on the way, as torch
  does. What is too large becomes infinite, except in these dtypes:

      float8_e4m3fn, float8_e5m2    with saturate, the largest finite value; without
                                    it, NaN or infinity; with null, either of these
      float4_e2m1fn                 always 6; NaN is not defined
      float8_e8m0fnu                not defined, and nor is what is below 2 ** -127;
                                    a tie may go either way

  To an integer dtype, a float loses its fraction, and is not defined if it does
  not fit then. An integer wraps around. To bool, out is x != 0.
reference: opcheck.reference.cast:cast
dims:
  ...: {default: [3, 5], rank: [0, 3], range: [1, 33], edges: [[]]}
inputs:
  x: {shape: [...], normal: [0, 4], differentiable: false, finite: true}
attrs:
  to:
    choices: &dtypes [float64, float32, float16, bfloat16, float8_e4m3fn, float8_e5m2, float4_e2m1fn,
      float8_e8m0fnu, int64, int32, int16, int8, int4, uint32, uint16, uint8, uint4, bool]
    edges: [bfloat16]
  saturate: {type: bool, default: null, edges: []}
outputs:
  out: {shape: [...], dtype: to, compare: "opcheck.reference.cast:wrong_cast"}
dtypes: *dtypes
