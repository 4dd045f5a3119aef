op: group_norm
edges: true
cases:
  # From one group to one channel a group.
  - name: groups
    inputs: {x: {shape: [2, 6, 3, 2], normal: [1, 2]}, weight: {}, bias: {}}
    matrix: {groups: [1, 2, 3, 6]}

  # mean(x * x) - mean(x)^2 cancels to nothing here. Each layout may have its own kernel, and
  # another for large images.
  - name: large_mean_of_four
    inputs: {x: {shape: [1, 2, 1, 2], data: [10000, 10001, 10002, 10003]}}
    dtypes: [float64, float32]

  - name: large_mean
    inputs: {x: {shape: [2, 18, 3, 3], normal: [10000, 1]}, weight: {}, bias: {}}
    matrix: {groups: [1, 2, 18]}
    dtypes: [float64, float32]

  - name: large_mean_in_a_large_image
    inputs: {x: {shape: [1, 4, 47, 47], normal: [10000, 1]}, weight: {}, bias: {}}
    attrs: {groups: 2}
    dtypes: [float64, float32]

  - name: large_mean_in_half_types
    inputs: {x: {shape: [2, 4, 3, 3], normal: [8, 1]}}
    attrs: {groups: 2}
    dtypes: [float16, bfloat16]

  # The variance is 0, and must not come out below -eps.
  - name: constant_groups
    inputs: {x: {shape: [2, 4, 3, 3], data: 33.3}, weight: {}, bias: {}}
    attrs: {groups: 2}
    dtypes: [float64, float32]

  - name: small_groups
    inputs: {x: {shape: [1, 4, 1, 1]}, weight: {}, bias: {}}
    matrix: {groups: [2, 4]}

  - name: squares_beyond_float16
    inputs: {x: {shape: [2, 4, 3, 3], uniform: [-2000, 2000]}, weight: {}, bias: {}}
    attrs: {groups: 2}

  # eps stands under the root, and 0 is a value like any other.
  - name: variance_near_eps
    inputs: {x: {shape: [2, 4, 3, 3], normal: [0, 0.003]}, weight: {}, bias: {}}
    attrs: {groups: 2}
    matrix: {eps: [0, 1e-12, 1e-5]}
    dtypes: [float64, float32, bfloat16]

  - name: zero_image
    inputs: {x: {shape: [2, 4, 3, 3], set: [{at: [1], value: 0}]}, weight: {}, bias: {}}
    attrs: {groups: 2}

  # A backward pass cannot get the normalised x back by dividing out by the weight.
  - name: zero_weight
    inputs: {x: {shape: [2, 4, 3, 3]}, weight: {set: [{at: middle, value: 0}]}}
    attrs: {groups: 2}

  # A parameter that gets no gradient still acts on those of the others.
  - name: frozen_parameters
    inputs: &affine {weight: {uniform: [1.5, 3]}, bias: {}}
    attrs: {groups: 2}
    grad: [x]

  - name: frozen_weight
    inputs: *affine
    attrs: {groups: 2}
    grad: [x, bias]

  - name: frozen_bias
    inputs: *affine
    attrs: {groups: 2}
    grad: [x, weight]

  - name: frozen_x
    inputs: *affine
    attrs: {groups: 2}
    grad: [weight, bias]
    dtypes: [float32]

  - name: frozen_x_in_other_dtypes
    inputs: *affine
    attrs: {groups: 2}
    grad: [weight, bias]
    dtypes: [float64, float16, bfloat16]
    tags: [deep]

  - name: frozen_weight_without_bias
    inputs: {weight: {uniform: [1.5, 3]}}
    attrs: {groups: 2}
    grad: [x]

  - name: model_sized
    inputs: {x: {shape: [2, 96, 17, 17], normal: [0.5, 2]}, weight: {}, bias: {}}
    attrs: {groups: 32}
    tags: [deep]

  - name: groups_do_not_divide
    inputs: {x: {shape: [2, 5, 3, 3]}}
    attrs: {groups: 2}
    raises: true

  - name: weight_per_group
    inputs: {x: {shape: [2, 6, 3, 3]}, weight: {shape: [2]}}
    attrs: {groups: 2}
    raises: true

  - name: thirty_two_groups
    dims: {B: 2, C: 320, H: 16, W: 16}
    inputs: {weight: {}, bias: {}}
    attrs: {groups: 32}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]
