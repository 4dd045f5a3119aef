op: dequantize
summary: Turns a matrix of fp8, int8, int4 or MXFP4 values and its scales back into floats.
meaning: |2
      out = q * scale

  The attributes are those of quantize, and say which elements share a scale.
  The dtype under test is that of out.
reference: opcheck.reference.quantization:dequantize
dims:
  M: {default: 3, range: [1, 70], edges: [1, 33]}
  K: {default: 64, range: [1, 300], edges: [7, 97]}
inputs:
  q:
    shape: [M, K]
    dtype: quant_dtype
    uniform: ["-8 if quant_dtype in ('int4', 'float4_e2m1fn') else -128", "7 if quant_dtype in ('int4', 'float4_e2m1fn') else 127"]
    finite: true
  scale:
    shape:
      - "1 if scaling == 'tensor' else ceil(M / block_size) if scaling == 'block' else M"
      - "1 if scaling in ('tensor', 'row') else ceil(K / block_size)"
    dtype: scale_dtype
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
  out: {shape: [M, K]}
where:
  - block_size >= 1
  - M >= 1 and K >= 1
  - scale_dtype == 'float32' or quant_dtype not in ('int8', 'int4')
explore_where:
  - scale_dtype == 'float32' or scaling == 'group'
dtypes: [float32, float16, bfloat16]
tolerance:
  # One product, of which the scale may be rounded first. A row's large values excuse nothing.
  float32: {ulp: 1}
  float16: {ulp: 2}
  bfloat16: {ulp: 2}
