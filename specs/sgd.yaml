op: sgd
summary: One step of SGD with momentum on one parameter, in place, as torch.optim.SGD takes it.
meaning: |2
      g = grad + weight_decay * param
      if momentum is not 0:
          momentum_buffer = g if is_first_step else momentum * momentum_buffer + (1 - dampening) * g
          g = g + momentum * momentum_buffer if nesterov else momentum_buffer
      param = param - lr * g

  Without momentum, the buffer stays as it is. The dtype under test is that of
  grad. The parameter and the buffer may be float32 beside it.
reference: opcheck.reference.optimizers:sgd
dims:
  ...: {default: [3, 17], rank: [1, 3], range: [1, 33], edges: [[33], [2, 8, 8]]}
inputs:
  param: {shape: [...], dtype: [T, float32], normal: [0, 0.2], differentiable: false}
  grad: {shape: [...], normal: [0, 1], differentiable: false, finite: true}
  momentum_buffer:
    shape: [...]
    dtype: [T, float32]
    normal: [0, 1]
    differentiable: false
    unread: is_first_step
attrs:
  lr: {type: float, default: 0.1, range: [0.01, 1], edges: [0.01]}
  momentum: {type: float, default: 0.9, range: [0, 0.99], edges: [0, 0.5]}
  dampening: {type: float, default: 0, range: [0, 0.9], edges: [0.3]}
  weight_decay: {type: float, default: 0, range: [0, 1], edges: [0.5]}
  nesterov: {type: bool, default: false}
  is_first_step: {type: bool, default: false}
outputs:
  new_param: {updates: param}
  new_momentum_buffer: {updates: momentum_buffer}
where:
  - not nesterov or (momentum > 0 and dampening == 0)
  - momentum > 0 or not is_first_step
dtypes: [float64, float32, float16, bfloat16]
