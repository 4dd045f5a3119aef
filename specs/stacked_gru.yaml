op: stacked_gru
summary: Layers of GRUs over padded sequences, as in torch.nn.GRU.
meaning: |
  There are R directions, 2 if bidirectional. Entry k = layer * R + direction of
  every list and state belongs to that layer and direction, and direction 1 runs
  backwards. One step on the input v is:

      a = weight_ih[k] @ v + bias_ih[k];  b = weight_hh[k] @ h + bias_hh[k]
      ar, au, ag = the blocks of a;  br, bu, bg = the blocks of b
      r, u = sigmoid(ar + br), sigmoid(au + bu)
      h = u * h + (1 - u) * tanh(ag + r * bg)

  A layer hands on its directions' h, side by side. Missing states are zeros.
  An entry of length L runs steps 0 to L - 1, backwards from L - 1. Padded steps
  of out are zero, and length 0 leaves the initial state. time_major swaps the
  first two axes of x and out only.
reference: opcheck.reference.stacked:stacked_gru
dims:
  B: {default: 3, range: [1, 10], model: [33]}
  T: {default: 4, range: [1, 10], edges: [1, 2, 9, 33]}
  I: {default: 5, range: [1, 10], model: [128]}
  D: {default: 2, range: [1, 32], model: [128]}
flexible_defaults: true
inputs:
  x: {shape: [T if time_major else B, B if time_major else T, I]}
  h0: {shape: [&K num_layers * (1 + bidirectional), B, D], optional: true}
  sequence_length: {shape: [B], dtype: int64, integers: [0, T + 1], optional: true}
  weight_ih:
    count: *K
    shape: [3*D, I if i < 1 + bidirectional else (1 + bidirectional) * D]
    uniform: [-2/sqrt(I + D), 2/sqrt(I + D)]
  weight_hh: {count: *K, shape: [3*D, D], uniform: [-1/sqrt(D), 1/sqrt(D)]}
  bias_ih: {count: *K, shape: [3*D], uniform: [-0.5, 0.5]}
  bias_hh: {count: *K, shape: [3*D], uniform: [-0.5, 0.5]}
attrs:
  num_layers: {type: int, default: 1, range: [1, 3], edges: [2]}
  bidirectional: {type: bool, default: false}
  time_major: {type: bool, default: false}
outputs:
  out: {shape: [T if time_major else B, B if time_major else T, (1 + bidirectional) * D]}
  h_n: {shape: [*K, B, D]}
where:
  - num_layers >= 1
  - not given(sequence_length) or 0 <= sequence_length <= T
explore_where:
  - T * num_layers * (1 + bidirectional) <= 66
independent: B
dtypes: [float64, float32, float16, bfloat16]
tolerance: {floor: 1}
