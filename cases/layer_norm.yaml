op: layer_norm
edges: true
cases:
  # mean(x * x) - mean(x)^2 cancels to nothing here.
  - name: large_mean
    inputs: {x: {normal: [10000, 1]}, weight: {}, bias: {}}
    matrix: {D: [4, 33, 515]}
    dtypes: [float64, float32]

  - name: large_mean_in_float64
    inputs: {x: {shape: [3, 33], normal: [1e7, 1]}}
    dtypes: [float64]

  - name: large_mean_in_half_types
    inputs: {x: {shape: [3, 33], normal: [8, 1]}}
    dtypes: [float16, bfloat16]

  # The variance is 0, and must not come out below -eps.
  - name: constant_rows
    inputs: {x: {shape: [2, 7], data: 33.3}, weight: {}, bias: {}}
    dtypes: [float64, float32]

  - name: large_eps
    inputs: {weight: {}, bias: {}}
    attrs: {eps: 0.25}

  - name: short_rows
    inputs: {weight: {}, bias: {}}
    matrix: {D: [1, 2, 3]}

  - name: squares_beyond_float16
    inputs: {x: {shape: [3, 17], uniform: [-2000, 2000]}, weight: {}, bias: {}}

  # eps stands under the root, and 0 is a value like any other.
  - name: variance_near_eps
    inputs: {x: {shape: [3, 17], normal: [0, 0.003]}, weight: {}, bias: {}}
    matrix: {eps: [0, 1e-12, 1e-5]}
    dtypes: [float64, float32, bfloat16]

  - name: zero_row
    inputs: {x: {shape: [3, 17], set: [{at: [1], value: 0}]}, weight: {}, bias: {}}

  # A backward pass cannot get the normalised x back by dividing out by the weight.
  - name: zero_weight
    inputs: {x: {shape: [3, 17]}, weight: {set: [{at: middle, value: 0}]}}

  # A parameter that gets no gradient still acts on those of the others.
  - name: frozen_parameters
    inputs: &affine {weight: {uniform: [1.5, 3]}, bias: {}}
    grad: [x]

  - name: frozen_weight
    inputs: *affine
    grad: [x, bias]

  - name: frozen_bias
    inputs: *affine
    grad: [x, weight]

  - name: frozen_x
    inputs: *affine
    grad: [weight, bias]

  - name: frozen_weight_without_bias
    inputs: {weight: {uniform: [1.5, 3]}}
    grad: [x]

  # The gradients of the parameters add up over all rows.
  - name: many_rows
    inputs: {x: {shape: [4099, 8]}, weight: {}, bias: {}}
    tags: [one_signed]

  # Squares never cancel, and unlike a large mean they leave a half type something to tell.
  - name: long_rows
    inputs: {x: {shape: [2, 2053]}}

  - name: model_sized
    inputs: {x: {normal: [0.5, 2]}, weight: {}, bias: {}}
    dims: {...: [65], D: 1027}
    tags: [deep]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}, weight: {}, bias: {}}

  - name: weight_of_another_size
    inputs: {x: {shape: [3, 4]}, weight: {shape: [5]}}
    raises: true

  - name: bias_of_another_size
    inputs: {x: {shape: [3, 4]}, bias: {shape: [5]}}
    raises: true

  # There are more rows than a GPU has multiprocessors, so each block takes several.
  - name: many_wide_rows
    inputs: {x: {shape: [2, 75, 2048]}, weight: {}, bias: {}}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: widest_rows
    inputs: {weight: {}, bias: {}}
    dims: {...: [3]}
    matrix: {D: [5120, 8192, 16384]}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: several_axes
    inputs: {x: {shape: [2, 3, 5]}, weight: {}, bias: {}}
    matrix: {normalized_rank: [2, 3]}
    tags: [quick]
