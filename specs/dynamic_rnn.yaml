op: dynamic_rnn
summary: gru_cell over padded sequences, with lengths.
meaning: |
  The state starts as h0, or zeros. For each step t, from the last to the first
  with is_reverse, and each batch entry b:

      out[b, t] = gru_cell(x[b, t], h[b])          padded steps too
      h[b]      = out[b, t]                        if t < sequence_length[b]

  h_n is the final state. A padded step of out is therefore neither zero nor a
  copy of the state, and gradients flow through it. A length above T acts as T.
  time_major swaps the first two axes of x and out.
reference: opcheck.reference.recurrent:dynamic_rnn
dims:
  B: {default: 3, range: [1, 8], model: [33]}
  T: {default: 4, range: [1, 10], edges: [1, 2, 9, 33]}
  I: {default: 5, range: [1, 16], model: [128]}
  D: {default: 2, range: [1, 32], model: [128]}
inputs:
  x: {shape: [T if time_major else B, B if time_major else T, I]}
  h0: {shape: [B, D], optional: true}
  sequence_length: {shape: [B], dtype: int64, integers: [0, T + 2], optional: true}
  gate_weight: {shape: [I + D, 2*D], uniform: &spread [-2/sqrt(I + D), 2/sqrt(I + D)]}
  gate_bias: {shape: [2*D]}
  candidate_weight: {shape: [I + D, D], uniform: *spread}
  candidate_bias: {shape: [D]}
attrs:
  is_reverse: {type: bool, default: false}
  time_major: {type: bool, default: false}
outputs:
  out: {shape: [T if time_major else B, B if time_major else T, D]}
  h_n: {shape: [B, D]}
where:
  - not given(sequence_length) or sequence_length >= 0
independent: B
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  floor: 1
  # A weight's gradient multiplies the last few bits of a saturated tanh by x.
  grad_floor: max(abs(x))
