op: adamw
edges: true
cases:
  - name: first_step
    inputs: {exp_avg: {data: 0}, exp_avg_sq: {data: 0}}
    attrs: {step: 1}

  # The step is a ten-thousandth of the parameter, so only the change shows a fault.
  - name: small_step
    inputs: {param: {dtype: float32, normal: [0, 1]}, exp_avg: {dtype: float32}}
    attrs: {lr: 1e-4, weight_decay: 0.1}
    matrix: {step: [2, 1000]}

  # Decay after the step also shrinks the step, by lr * weight_decay of its size.
  - name: order_of_decay
    inputs: {param: {dtype: float32, normal: [0, 1e-4]}, exp_avg: {dtype: float32}}
    attrs: {lr: 1e-4, weight_decay: 10, beta2: 0.95}

  # eps stands outside the root, and after the bias correction.
  - name: gradients_near_eps
    inputs:
      grad: {normal: [0, 1e-8]}
      exp_avg: {normal: [0, 1e-8]}
      exp_avg_sq: {uniform: [0, 1e-18]}
    dtypes: [float64, float32, bfloat16]

  # Only the decay is left, and 0 / 0 is near.
  - name: zero_gradient
    inputs: {grad: {data: 0}, exp_avg: {data: 0}, exp_avg_sq: {data: 0}}
    attrs: {lr: 0.1, weight_decay: 1}

  # The square of such a gradient is beyond float16.
  - name: scaled_gradients
    inputs: {param: {dtype: float32}, grad: {normal: [0, 3000]}, exp_avg: {dtype: float32}}
    dtypes: [float16, bfloat16]

  - {name: late_step, attrs: {step: 100000, lr: 0.01}}
  - {name: start_of_warmup, attrs: {lr: 0, beta2: 0.95}}
  - {name: scalar, dims: {...: []}, dtypes: [float64, float32]}

  - name: nan_gradient
    inputs: {grad: {set: [{at: middle, value: .nan}]}}

  # Multi-tensor kernels work on chunks of 65536 elements.
  - name: past_a_chunk
    dims: {...: [66051]}
    attrs: {lr: 0.01, beta2: 0.95}
    dtypes: [float32, bfloat16, float16]
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {...: [300, 4096]}
    inputs: {param: {dtype: float32}, exp_avg: {dtype: float32}}
    attrs: {lr: 1e-4, beta2: 0.95, weight_decay: 0.1}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [deep, quick]

  - {name: empty, dims: {...: [0]}}
