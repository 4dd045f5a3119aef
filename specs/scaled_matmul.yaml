op: scaled_matmul
summary: Matrix product of fp8 or int8 operands, with scales per tensor, per row or per block.
meaning: |2
      out = (a * its scales) @ (b * its scales) + bias

  scaling says which elements share a scale. With B = block_size:

      tensor    all of a; all of b
      row       a row of a; a column of b
      block     1 x B elements of a; B x B elements of b, as in DeepSeek-V3

  The last block along an axis may be partial. The layouts are those of
  torch._scaled_mm. The dtype under test is that of bias and out.
reference: opcheck.reference.quantized_matmul:scaled_matmul
dims:
  M: {default: 3, range: [1, 65], edges: [1, 16, 33]}
  K: {default: 32, range: [1, 300], edges: [7, 144]}
  N: {default: 16, range: [1, 160], edges: [1, 5, 48]}
inputs:
  a: {shape: [M, K], dtype: [float8_e4m3fn, float8_e5m2, int8], uniform: [-128, 127], finite: true}
  b: {shape: [K, N], dtype: {like: a}, uniform: [-128, 127]}
  scale_a:
    shape: ["1 if scaling == 'tensor' else M", "ceil(K / block_size) if scaling == 'block' else 1"]
    dtype: float32
    uniform: [0.002, 0.02]
    differentiable: false
  scale_b:
    shape:
      - ceil(K / block_size) if scaling == 'block' else 1
      - ceil(N / block_size) if scaling == 'block' else N if scaling == 'row' else 1
    dtype: float32
    uniform: [0.002, 0.02]
    differentiable: false
  bias: {shape: [N], optional: true, uniform: [-2, 2], differentiable: false}
attrs:
  scaling: {choices: [tensor, row, block], default: tensor}
  block_size: {type: int, default: 128, range: [4, 128], edges: [32]}
outputs:
  out: {shape: [M, N]}
where:
  - block_size >= 1
explore_where:
  - scaling == 'block' or block_size == 128
dtypes: [float32, float16, bfloat16]
