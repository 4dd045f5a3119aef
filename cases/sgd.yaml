op: sgd
edges: true
cases:
  # The step is a ten-thousandth of the parameter, so only the change shows a fault.
  - name: small_step
    inputs: {param: {dtype: float32, normal: [0, 1]}, momentum_buffer: {dtype: float32}}
    attrs: {lr: 1e-4, weight_decay: 0.1}
    matrix: {nesterov: [false, true]}

  # The first step is not dampened, and the decay goes into the buffer.
  - {name: first_step, attrs: {is_first_step: true, dampening: 0.5, weight_decay: 0.5}}

  - {name: dampened, attrs: {dampening: 0.3, weight_decay: 0.5}}
  - {name: zero_gradient, inputs: {grad: {data: 0}}, attrs: {weight_decay: 0.5}}
  - {name: start_of_warmup, attrs: {lr: 0}}
  - {name: scalar, dims: {...: []}, dtypes: [float64, float32]}

  - name: nan_gradient
    inputs: {grad: {set: [{at: middle, value: .nan}]}}
    matrix: {is_first_step: [false, true]}

  # Multi-tensor kernels work on chunks of 65536 elements.
  - name: past_a_chunk
    dims: {...: [66051]}
    dtypes: [float32, bfloat16, float16]
    max_dtypes: 1
    tags: [quick]

  - name: model_sized
    dims: {...: [512, 256, 3, 3]}
    inputs: {param: {dtype: float32}, momentum_buffer: {dtype: float32}}
    attrs: {weight_decay: 1e-4}
    dtypes: [bfloat16, float16, float32]
    max_dtypes: 1
    tags: [deep, quick]

  - {name: empty, dims: {...: [0]}}
