op: add_rms_norm
edges: true
cases:
  - name: grad_through_out
    grad_outputs: [out]
    <<: &two_dtypes {dtypes: [float32, bfloat16, float16], max_dtypes: 2}
    tags: [quick]

  - name: grad_through_new_residual
    grad_outputs: [new_residual]
    <<: *two_dtypes
    tags: [quick]

  - name: frozen_weight
    grad: [x, residual]
    <<: *two_dtypes
    tags: [quick]

  # The residual stream of a large model has outliers in the thousands.
  - name: squares_beyond_float16
    dims: {D: 17}
    inputs: {residual: {uniform: [-2000, 2000]}}

  - name: variance_near_eps
    inputs: {x: &small {normal: [0, 0.002]}, residual: *small}
    matrix: {eps: [0, 1e-5]}
    dtypes: [float32, bfloat16]

  - name: zero_row
    inputs: {x: &zero_row {shape: [3, 17], set: [{at: [1], value: 0}]}, residual: *zero_row}
    <<: *two_dtypes

  # A backward pass cannot get the normalised sum back by dividing out by the weight.
  - name: zero_weight
    inputs: {weight: {set: [{at: middle, value: 0}]}}
    <<: *two_dtypes
    tags: [quick]

  - name: hidden_sizes
    dims: {...: [3]}
    matrix: {D: [2880, 4096, 8200]}
    dtypes: &real [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [quick]

  # The gradient of the weight adds up over all rows, and a half accumulator stalls on the way.
  - name: many_positive_terms
    dims: {...: [4099], D: 4}
    inputs: {x: &positive {uniform: [0.5, 1]}, residual: *positive}
    dtypes: *real
    max_dtypes: 1
    tags: [one_signed, quick]

  - name: model_sized
    dims: {...: [300], D: 4096}
    dtypes: *real
    max_dtypes: 1
    tags: [deep, quick]

  - {name: no_rows, dims: {...: [0]}}
