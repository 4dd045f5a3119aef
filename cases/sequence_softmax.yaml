op: sequence_softmax
edges: true
cases:
  # One maximum for the whole tensor would leave 0 / 0 in the lower sequence.
  - name: sequences_far_apart
    inputs:
      x: {data: [400, 402, -400, -402, -404, 0.5, 0], lod: {lengths: [[2, 3, 2]]}}

  - name: logits_far_apart
    inputs:
      x: {data: [[-800], [1], [0], [800], [0]], lod: {lengths: [[3, 2]]}}

  - name: equal_logits
    inputs:
      x: {data: 3, lod: {lengths: [[1, 3, 0, 8]]}}

  - name: empty_group
    inputs:
      x: {lod: {lengths: [[2, 0, 1], [3, 0, 2]]}}

  - name: masked_steps
    inputs:
      x: {data: [-.inf, -200, -201, 1, -.inf, 0, 2, -.inf], lod: {lengths: [[3, 3, 2]]}}
    grad: false
    dtypes: [float32, float16, float64, bfloat16]  # the last keeps too little of these values
    max_dtypes: 3
    tags: [quick]

  - name: nan_stays_in_its_sequence
    inputs:
      x: {data: [.nan, 1, 0, 2, 1, .nan, 3, -1, 0.5, 1, .nan], lod: {lengths: [[2, 2, 3, 2, 2]]}}
    grad: false
    tags: [quick]

  - name: nan_in_a_long_sequence
    inputs:
      x: {lod: {lengths: [[4096, 3]]}, set: [{at: first, value: .nan}]}
    grad: false
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: wide_rows
    inputs: {x: {shape: [5, 2], lod: {lengths: [[2, 3]]}}}
    raises: true

  - name: dense_x
    inputs: {x: {shape: [5, 1], lod: null}}
    raises: true

  - name: sequences_past_16_bits
    dims: {N: 66000}
    grad: false
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]
