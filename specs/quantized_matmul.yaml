op: quantized_matmul
summary: A linear layer with 4- or 8-bit weights, which have a scale and a zero point per group.
meaning: |
  With g = k // group_size:

      w[n, k] = (weight[n, k] - zero_points[n, g]) * scales[n, g]
      out     = x @ w^T + bias

  The last group may be partial, and a null group_size makes one group of each
  row. Without zero_points they are the middle of the range: 8 for uint4, 128 for
  uint8, and 0 for the signed dtypes. weight has one value per element, in the
  layout of nn.Linear and of ONNX Runtime's MatMulNBits. GPTQ and AWQ transpose it.
reference: opcheck.reference.quantized_matmul:quantized_matmul
dims:
  M: {default: 3, range: [1, 65], edges: [1, 17]}
  K: {default: 64, range: [1, 300], edges: [7, 72, 256]}
  N: {default: 8, range: [1, 65], edges: [1, 13, 64]}
inputs:
  x: {shape: [M, K], normal: [0, 1], differentiable: false, finite: true}
  weight: {shape: [N, K], dtype: weight_dtype}
  scales:
    shape: &groups [N, 1 if group_size is null else ceil(K / group_size)]
    uniform: [0.005, 0.05]
    differentiable: false
  zero_points: {shape: *groups, dtype: weight_dtype, optional: true}
  bias: {shape: [N], optional: true, uniform: [-1, 1], differentiable: false}
attrs:
  weight_dtype: {choices: [uint4, int4, uint8, int8], default: uint4}
  group_size: {type: int, default: null, range: [2, 128], edges: [32, 128]}
outputs:
  out: {shape: [M, N]}
where:
  - K >= 1
  - group_size is null or group_size >= 1
independent: M
dtypes: [float32, float16, bfloat16]
