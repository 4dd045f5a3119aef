op: attention
edges: true
cases:
  # A kernel that masks before it scales turns -inf into NaN or +inf.
  - name: causal_scale
    dims: {B: 1, H: 2, G: 2, S: 4, L: 4}
    attrs: {causal: true}
    matrix: {scale: [0, -0.5]}

  - name: masked_scale
    dims: {B: 1, S: 3, L: 4}
    inputs:
      mask: {set: [{at: [0, 0], value: -.inf}, {at: [null, 2], value: -.inf}]}
    grad: [q, k, v]
    matrix: {scale: [null, 0, -0.5]}

  - name: causal_rectangle
    dims: {B: 1, L: 4}
    attrs: {causal: true}
    matrix: {S: [1, 7]}

  # Query 1 sees no key. With causal, nor does query 0.
  - name: masked_out_row
    dims: {B: 1}
    inputs:
      mask: {set: [{at: [1, null], value: -.inf}, {at: [0, 0], value: -.inf}]}
    grad: [q, k, v]
    matrix: {causal: [false, true]}

  # An online softmax meets whole blocks of hidden keys before the first that it sees.
  - name: only_the_last_key
    dims: {B: 1, H: 1, G: 1, S: 2, L: 130}
    inputs:
      mask: {set: [{at: all, value: -.inf}, {at: [null, 129], value: 0}]}
    grad: [q, k, v]

  # A hidden key stays hidden, even where all the others score below a stand-in such as -1e4.
  - name: far_below_zero
    dims: {B: 1, H: 2, G: 1, S: 4, L: 4}
    inputs:
      mask: {uniform: [-30002, -30000]}
    attrs: {causal: true}
    dtypes: [float64, float32]

  # A later key stays hidden too, even where it scores more than such a stand-in above the others.
  - name: loud_later_key
    dims: {B: 1, H: 1, G: 1, S: 2, L: 2, E: 1}
    inputs: {q: {data: 1}, k: {set: [{at: last, value: 20000}]}}
    attrs: {causal: true}
    dtypes: [float64, float32]
    grad: false

  - {name: narrow_values, dims: {B: 1, H: 6, G: 3, E: 8, F: 3}}
  - {name: no_keys, dims: {L: 0}}
  - {name: no_queries, dims: {S: 0}}

  - name: many_blocks
    dims: {B: 1, H: 1, G: 1, S: 520, L: 530, E: 8}
    attrs: {causal: true}
    dtypes: [float32]
    tags: [deep]

  - name: nan_in_a_query
    inputs: {q: {set: [{at: middle, value: .nan}]}}
    matrix: {causal: [false, true], L: [5, 33]}
    grad: false
    tags: [deep]

  - name: nan_in_a_key
    inputs: {k: {set: [{at: first, value: .nan}]}}
    matrix: {L: [1, 5, 33]}
    grad: false
    tags: [deep]

  - name: nan_in_a_value
    inputs: {v: {set: [{at: last, value: .nan}]}}
    grad: false
    tags: [deep]

  - {name: heads_not_in_groups, dims: {H: 4, G: 3}, raises: true}

  - name: other_key_width
    inputs: {q: {shape: [2, 4, 3, 4]}, k: {shape: [2, 2, 5, 3]}}
    raises: true
