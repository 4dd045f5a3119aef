op: rms_norm
edges: true
cases:
  - name: squares_beyond_float16
    inputs: {x: {shape: [3, 17], uniform: [-2000, 2000]}, weight: {}}

  # eps stands under the root, and 0 is a value like any other.
  - name: variance_near_eps
    inputs: {x: {shape: [3, 17], normal: [0, 0.003]}, weight: {}}
    matrix: {eps: [0, 1e-12, 1e-5]}
    dtypes: [float64, float32, bfloat16]

  - name: zero_row
    inputs: {x: {shape: [3, 17], set: [{at: [1], value: 0}]}, weight: {}}

  # A backward pass cannot get the normalised x back by dividing out by the weight.
  - name: zero_weight
    inputs: {x: {shape: [3, 17]}, weight: {set: [{at: middle, value: 0}]}}

  # A weight that gets no gradient still acts on that of x.
  - name: frozen_weight
    inputs: {weight: {uniform: [1.5, 3]}}
    grad: [x]

  - name: frozen_x
    inputs: {weight: {}}
    grad: [weight]

  # The gradients of the parameters add up over all rows.
  - name: many_rows
    inputs: {x: {shape: [777, 5]}, weight: {}}

  - name: model_sized
    inputs: {x: {normal: [0.5, 2]}, weight: {}}
    dims: {...: [65], D: 1027}
    tags: [deep]

  - name: no_rows
    inputs: {x: {shape: [0, 5]}, weight: {}}

  - name: weight_of_another_size
    inputs: {x: {shape: [3, 4]}, weight: {shape: [5]}}
    raises: true

  # There are more rows than a GPU has multiprocessors, so each block takes several.
  - name: many_wide_rows
    inputs: {x: {shape: [2, 75, 2048]}, weight: {}}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: widest_rows
    inputs: {weight: {}}
    dims: {...: [3]}
    matrix: {D: [5120, 8192, 16384]}
    dtypes: &float16_first [float16, bfloat16, float32, float64]
    max_dtypes: 1
    tags: [quick]

  - name: several_axes
    inputs: {x: {shape: [2, 3, 5]}, weight: {}}
    matrix: {normalized_rank: [2, 3]}
    tags: [quick]
