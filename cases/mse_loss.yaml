op: mse_loss
edges: sampled
cases:
  - name: both_broadcast
    inputs: {x: {shape: [3, 1, 4]}, target: {shape: [5, 1]}}
    matrix: {reduction: [mean, sum, none]}
    tags: [quick]

  # x * x - 2 * x * target + target * target cancels to nothing here.
  - name: close_together
    inputs: {x: &large {normal: [10000, 1]}, target: *large}
    dtypes: [float64, float32]
    tags: [quick]

  # The sum is beyond float16, though the mean is not.
  - name: mean_of_many_large_losses
    inputs: {x: {shape: [4099], uniform: [9, 10]}}
    tags: [quick]

  - name: no_elements
    inputs: {x: {shape: [0, 3]}}
    matrix: {reduction: [mean, sum]}
    grad: false
    tags: [quick]
