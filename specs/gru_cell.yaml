op: gru_cell
summary: One step of a GRU that resets its state before the matrix product.
meaning: |
  With [a, b] joining along the last axis:

      r, u   = the halves of sigmoid([x, h] @ gate_weight + gate_bias)
      g      = tanh([x, r * h] @ candidate_weight + candidate_bias)
      hidden = u * h + (1 - u) * g

  The reset gate comes first, unlike in gru. Integer inputs are invalid.
reference: opcheck.reference.recurrent:gru_cell
dims:
  B: {default: 3, range: [1, 8], model: [72]}
  I: {default: 5, range: [1, 32], model: [256]}
  D: {default: 4, range: [1, 32], model: [256]}
inputs:
  x: {shape: [B, I]}
  h: {shape: [B, D]}
  gate_weight: {shape: [I + D, 2*D], uniform: &spread [-2/sqrt(I + D), 2/sqrt(I + D)]}
  gate_bias: {shape: [2*D]}
  candidate_weight: {shape: [I + D, D], uniform: *spread}
  candidate_bias: {shape: [D]}
outputs:
  hidden: {shape: [B, D]}
independent: B
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  floor: 1
  # A weight's gradient multiplies the last few bits of a saturated tanh by x.
  grad_floor: max(abs(x))
