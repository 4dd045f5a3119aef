op: quantize
summary: Quantizes a matrix to fp8, int8, int4 or MXFP4, with scales per tensor, token or block.
meaning: |2
      q = x / scale, rounded to the nearest value of quant_dtype

  Ties go to even, and q saturates at the ends of its finite range. scaling says
  which elements share a scale: the tensor, a row (a token), a group of
  1 x block_size, or a block of block_size x block_size. The last group or block
  may be partial. scale is static_scale if that is given. Otherwise, with amax
  the largest abs(x) among those elements, and qmax the largest value of
  quant_dtype (448, 57344, 127, 7 or 6):

      float32           scale = amax / qmax
      float8_e8m0fnu    scale = 2 ** (floor(log2(amax)) - floor(log2(qmax)))

  The second is the rule of the OCP Microscaling formats, with 2 ** -127 at least.
  MXFP4 is float4_e2m1fn with such scales for groups of 32. Where amax is 0, q is
  0 and the scale may be any finite number that is not negative.
reference: opcheck.reference.quantization:quantize
dims:
  M: {default: 3, range: [1, 70], edges: [1, 33]}
  K: {default: 64, range: [1, 300], edges: [7, 97]}
inputs:
  x: {shape: [M, K], normal: [0, 2], differentiable: false, finite: true}
  static_scale:
    shape: &scales
      - "1 if scaling == 'tensor' else ceil(M / block_size) if scaling == 'block' else M"
      - "1 if scaling in ('tensor', 'row') else ceil(K / block_size)"
    dtype: scale_dtype
    optional: true
    uniform: [0.004, 0.5]
    differentiable: false
attrs:
  quant_dtype:
    choices: [float8_e4m3fn, float8_e5m2, int8, int4, float4_e2m1fn]
    default: float8_e4m3fn
  scale_dtype: {choices: [float32, float8_e8m0fnu], default: float32}
  scaling: {choices: [row, tensor, group, block], default: row}
  block_size: {type: int, default: 32, range: [2, 128], edges: []}
outputs:
  q: {shape: [M, K], dtype: quant_dtype}
  scale: {shape: *scales, dtype: scale_dtype, compare: "opcheck.reference.quantization:wrong_scales"}
where:
  - block_size >= 1
  - M >= 1 and K >= 1
  - scale_dtype == 'float32' or quant_dtype not in ('int8', 'int4')
explore_where:
  - scale_dtype == 'float32' or scaling == 'group'
dtypes: [float32, float16, bfloat16]
# A division by a power of two has no error.
tolerance: {exact: scale_dtype == 'float8_e8m0fnu'}
