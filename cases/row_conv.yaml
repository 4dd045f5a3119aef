op: row_conv
edges: true
cases:
  - name: context_3
    inputs:
      x: {shape: [4, 12, 8]}
      weight: {shape: [4, 8]}
    matrix: {activation: [identity, sigmoid]}

  - name: context_5
    inputs:
      x: {shape: [4, 12, 8]}
      weight: {shape: [6, 8]}
    attrs: {activation: sigmoid}

  - name: ragged
    inputs:
      x: {lod: {lengths: [[2, 5, 3]]}}
    matrix: {activation: [identity, sigmoid, tanh, relu]}

  - name: shorter_than_context
    dims: {K: 5}
    inputs:
      x: {lod: {lengths: [[1, 0, 6, 3]]}}

  - name: dense_rank_2
    inputs: {x: {shape: [6, 4], lod: null}}
    raises: true

  - name: two_levels
    inputs:
      x: {shape: [6, 4], lod: {lengths: [[2, 1], [2, 1, 3]]}}
    raises: true

  - name: other_channels
    inputs: {x: {shape: [2, 5, 4]}, weight: {shape: [3, 5]}}
    raises: true

  # A parameter's gradient adds up over all rows, and a half accumulator stalls on the way.
  - name: many_positive_terms
    dims: {C: 2, K: 2}
    inputs: {x: {lod: {lengths: [[4099, 2]]}, uniform: [0.5, 1]}}
    tags: [one_signed]
