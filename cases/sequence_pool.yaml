op: sequence_pool
edges: true
cases:
  - name: pad_value_beyond_float32
    inputs: {x: {lod: {lengths: [[2, 0, 3]]}}}
    attrs: {pool: sum, pad_value: 0.1}
    dtypes: [float64]

  - name: empty_sequences
    inputs:
      x: {lod: {lengths: [[0, 3, 0, 0, 1, 4, 0]]}}
    attrs: {pad_value: 2.5}
    matrix: {pool: [sum, mean, sqrt, max, first, last]}

  - name: empty_group
    inputs:
      x: {shape: [6], lod: {lengths: [[2, 0, 1], [2, 0, 4]]}}
    attrs: {pool: mean}

  - name: maximum_below_pad_value
    inputs:
      x: {lod: {lengths: [[3, 0, 2]]}, uniform: [-3, -1]}
    attrs: {pool: max}

  - name: long_without_cancellation
    inputs:
      x: {shape: [780, 2], lod: {lengths: [[3, 777]]}, uniform: [1, 1.06]}
    matrix: {pool: [mean, sqrt]}

  - name: maximum_of_minus_infinity
    inputs:
      x: {data: [[-.inf, 1], [-.inf, -.inf], [2, 3]], lod: {lengths: [[2, 0, 1]]}}
    attrs: {pool: max}
    grad: false
    tags: [quick]

  - name: infinite_pad_value
    inputs:
      x: {lod: {lengths: [[2, 0, 3]]}}
    attrs: {pad_value: -.inf}
    matrix: {pool: [sum, max]}
    grad: false
    tags: [deep]

  - name: dense_x
    inputs: {x: {shape: [6, 4], lod: null}}
    attrs: {pool: sum}
    raises: true

  - name: no_such_pool
    attrs: {pool: median}
    raises: true

  - name: sequences_past_16_bits
    dims: {N: 66000, ...: [1]}
    attrs: {pool: mean}
    grad: false
    dtypes: [float32, float16, bfloat16, float64]
    max_dtypes: 1
    tags: [quick]
