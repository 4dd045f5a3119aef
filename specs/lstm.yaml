op: lstm
summary: LSTM over packed sequences, with optional peepholes.
meaning: |
  x is already projected. Sequence n starts from h = h0[n] and c = c0[n], or
  zeros. For each of its rows t, from the last to the first with is_reverse:

      zg, zi, zf, zo = the blocks of x[t] + h @ weight + bias[0, :4D]
      pi, pf, po     = the blocks of bias[0, 4D:], or zeros
      c = gate(zf + pf * c) * c + gate(zi + pi * c) * candidate(zg)
      h = gate(zo + po * c) * cell_activation(c)       with the new c
      hidden[t], cell[t] = h, c

  The candidate block comes first, unlike in stacked_lstm. An empty sequence
  has no rows, but still owns a row of h0 and c0. c0 may come alone; h0 not.
reference: opcheck.reference.recurrent:lstm
dims:
  D: {default: 4, range: [1, 32], model: [128]}
  N: {default: 3, range: [1, 6], model: [33]}
inputs:
  x: {shape: [T, 4*D], lod: [N]}
  weight: {shape: [D, 4*D], uniform: [-1/sqrt(D), 1/sqrt(D)]}
  bias: {shape: [1, 7*D if use_peepholes else 4*D], uniform: [-0.5, 0.5]}
  h0: {shape: [N, D], optional: true}
  c0: {shape: [N, D], optional: true}
attrs:
  use_peepholes: {type: bool, default: true}
  is_reverse: {type: bool, default: false}
  gate_activation: {choices: [sigmoid, tanh, relu, identity], default: sigmoid}
  cell_activation: {choices: [sigmoid, tanh, relu, identity], default: tanh}
  candidate_activation: {choices: [sigmoid, tanh, relu, identity], default: tanh}
outputs:
  hidden: {shape: [T, D], lod: x}
  cell: {shape: [T, D], lod: x}
where:
  - given(c0) or not given(h0)
explore_where:
  # Gates without a bound square the cell at every step, until it overflows.
  - gate_activation in ('sigmoid', 'tanh') or max(lengths(x)) <= 5
  - max(lengths(x)) <= 129 or max(lengths(x)) == 4096
  - N <= 4096
independent: true
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # An activation without a bound multiplies the last bits of a saturated one by about x.
  floor: >-
    1 if gate_activation in ('sigmoid', 'tanh') and candidate_activation in ('sigmoid', 'tanh')
    else max(1, max(abs(x)))
  # In a weight's gradient, the state multiplies them twice.
  grad_floor: >-
    0 if gate_activation in ('sigmoid', 'tanh') and candidate_activation in ('sigmoid', 'tanh')
    else max(abs(x)) * max(abs(x)) / 4
