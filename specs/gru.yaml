op: gru
summary: GRU over packed sequences, which resets its state before the matrix product.
meaning: |
  x is already projected. Sequence n starts from h = h0[n], or zeros. For each
  of its rows t, from the last to the first with is_reverse:

      z    = x[t] + bias[0]
      u, r = the halves of gate(z[:2D] + h @ gate_weight)
      g    = candidate(z[2D:] + (r * h) @ candidate_weight)
      h    = (1 - u) * h + u * g          or u * h + (1 - u) * g with origin_mode
      hidden[t] = h

  The update gate comes first, unlike in gru_cell. An empty sequence has no
  rows, but still owns a row of h0.
reference: opcheck.reference.gru:gru
dims:
  D: {default: 4, range: [1, 32], model: [128]}
  N: {default: 3, range: [1, 6], model: [33]}
inputs:
  # Once an infinity passes an activation, equal forms of the update disagree on where NaN is.
  x: {shape: [T, 3*D], lod: [N], finite: true}
  gate_weight: {shape: [D, 2*D], uniform: &spread [-1/sqrt(D), 1/sqrt(D)]}
  candidate_weight: {shape: [D, D], uniform: *spread}
  bias: {shape: [1, 3*D], uniform: [-0.5, 0.5], optional: true}
  h0: {shape: [N, D], optional: true}
attrs:
  is_reverse: {type: bool, default: false}
  origin_mode: {type: bool, default: false}
  gate_activation: {choices: [sigmoid, tanh, relu, identity], default: sigmoid}
  candidate_activation: {choices: [sigmoid, tanh, relu, identity], default: tanh}
outputs:
  hidden: {shape: [T, D], lod: x}
explore_where:
  # An update gate outside 0 to 1 lets the state grow at every step, until it overflows.
  - gate_activation == 'sigmoid' or max(lengths(x)) <= 5
  # Steps cannot run side by side, so long sequences are dear. The case file has one.
  - max(lengths(x)) <= 129
  - N <= 4096 and D <= 129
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
