op: causal_conv1d
edges: true
cases:
  - name: shorter_than_the_kernel
    dims: {K: 4}
    inputs:
      x: {lod: {lengths: [[1, 0, 6, 2, 3, 4]]}}
      bias: {}
    matrix: {activation: [identity, silu]}

  # exp(-z) overflows in silu, on the way to an ordinary result.
  - name: saturated_silu
    inputs: {bias: {data: [-800, -95, -20, 20, 95, 800]}}
    attrs: {activation: silu}

  # Multiplying the sequence before by 0, in place of skipping it, lets its NaN in.
  - name: nan_before_a_sequence
    inputs:
      x: {lod: {lengths: [[3, 4]]}, set: [{at: [2, null], value: .nan}]}
    grad: false
    tags: [quick]

  - name: other_channels
    inputs:
      x: {shape: [6, 4], lod: {lengths: [[2, 4]]}}
      weight: {shape: [3, 5]}
    raises: true

  # A parameter's gradient adds up over all rows, and a half accumulator stalls on the way.
  - name: many_positive_terms
    dims: {C: 2, K: 2}
    inputs: {x: {lod: {lengths: [[4099, 2]]}, uniform: [0.5, 1]}, bias: {}}
    tags: [one_signed]
