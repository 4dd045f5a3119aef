op: batch_norm
edges: sampled
cases:
  - name: everything
    inputs: &everything {weight: {}, bias: {}, running_mean: {}, running_var: {}}
    matrix: {training: [true, false]}

  # The channels are the innermost axis here, and fill a vector.
  - name: features
    inputs: {<<: *everything, x: {shape: [9, 35]}}
    matrix: {training: [true, false]}
    dtypes: [float32]
    tags: [model]

  - name: float32_parameters
    inputs: {weight: {dtype: float32}, bias: {}, running_mean: {dtype: float32}, running_var: {}}
    dims: {C: 17}
    matrix: {training: [true, false]}
    dtypes: [float16, bfloat16]

  # mean(x * x) - mean(x)^2 cancels to nothing here.
  - name: large_mean
    inputs: {<<: *everything, x: {normal: [10000, 1]}}
    matrix: {...: [[], [33]]}
    dtypes: [float64, float32]
    tags: [quick]

  # With two elements, the unbiased variance is twice the other.
  - name: two_elements
    dims: {B: 2, ...: []}
    inputs: *everything
    matrix: {momentum: [0, 1]}
    dtypes: [float64, float32]
    tags: [quick]

  # eps stands under the root.
  - name: variance_near_eps
    inputs: {x: {normal: [0, 0.003]}, running_mean: {data: 0}, running_var: {uniform: [0, 2e-5]}}
    matrix: {training: [true, false]}
    dtypes: [float32, bfloat16]
    tags: [quick]

  - name: squares_beyond_float16
    inputs: {x: {uniform: [-2000, 2000]}, running_mean: {dtype: float32}, running_var: {}}
    dtypes: [float16]
    tags: [quick]

  # A backward pass cannot get the normalised x back by dividing out by the weight.
  - name: zero_weight
    inputs: {weight: {set: [{at: middle, value: 0}]}}
    dtypes: [float32]
    tags: [quick]

  # The gradients of the parameters add up over the whole batch.
  - name: many_elements
    inputs: {x: {shape: [67, 2, 61]}, weight: {}, bias: {}}
    dtypes: [float16, bfloat16]
    tags: [one_signed, quick]

  - {name: empty_batch, dims: {B: 0}, inputs: *everything, dtypes: [float32], tags: [quick]}
  - {name: inference_without_statistics, attrs: {training: false}, raises: true, dtypes: [float32]}
