op: add_rms_norm
summary: Adds x to the residual stream, and normalises the sum as rms_norm does.
meaning: |2
      new_residual = x + residual
      out          = rms_norm(new_residual, weight, eps)

  The sum may be rounded to the dtype of residual before it is normalised. A
  kernel that works in place, as vLLM's fused_add_rms_norm does, declares
  in_place={"out": "x", "new_residual": "residual"}.
reference: opcheck.reference.add_rms_norm:add_rms_norm
dims:
  ...: {default: [2, 3], rank: [1, 3], range: [1, 6], edges: [[1], [33]]}
  D: {default: 8, range: [2, 129], edges: [7, 64, 129]}
inputs:
  x: {shape: [..., D], normal: [0, 1], finite: true}
  residual: {shape: [..., D], dtype: [T, float32], normal: [0, 2]}
  weight: {shape: [D], dtype: [T, float32], normal: [1, 0.5]}
attrs:
  eps: {type: float, default: 1e-6, range: [1e-6, 0.1], edges: [0.1]}
outputs:
  out: {like: x}
  new_residual: {like: residual}
where:
  - eps >= 0
dtypes: [float64, float32, float16, bfloat16]
