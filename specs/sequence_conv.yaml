op: sequence_conv
summary: Convolution over a window of rows, within each sequence.
meaning: |
  With k from 0 to context_length - 1, and zeros for rows outside the sequence:

      out[t] = sum of x[t + context_start + k] @ weight[k*C : (k+1)*C]

  A null context_start is -floor(context_length / 2). The window may be longer
  than the sequence, or lie wholly before or after t. There is no bias.
reference: opcheck.reference.sequence_conv:sequence_conv
dims:
  N: {default: 3, range: [1, 6]}
  C: {default: 4, range: [1, 32], model: [128]}
  M: {default: 2, range: [1, 32], model: [128]}
inputs:
  x: {shape: [T, C], lod: [N]}
  weight: {shape: [context_length * C, M]}
attrs:
  context_length: {type: int, range: [1, 9], edges: [3, 1, 4, 9]}
  context_start: {type: int, default: null, range: [-9, 4], edges: [-3, 0, 1]}
outputs:
  out: {shape: [T, M], lod: x}
where:
  - context_length >= 1
explore_where:
  # Only the length of a sequence goes further, which keeps the deep cases affordable.
  - max(N, C, M) <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
