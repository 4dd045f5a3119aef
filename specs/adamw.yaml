op: adamw
summary: One step of AdamW on one parameter, in place, as torch.optim.AdamW takes it.
meaning: |2
      exp_avg    = beta1 * exp_avg    + (1 - beta1) * grad
      exp_avg_sq = beta2 * exp_avg_sq + (1 - beta2) * grad * grad
      m, v       = exp_avg / (1 - beta1 ** step), exp_avg_sq / (1 - beta2 ** step)
      param      = param * (1 - lr * weight_decay) - lr * m / (sqrt(v) + eps)

  step counts from 1, and includes this step. The dtype under test is that of
  grad. The parameter and the state may be float32 beside it.
reference: opcheck.reference.optimizers:adamw
dims:
  ...: {default: [3, 17], rank: [1, 3], range: [1, 33], edges: [[33], [2, 8, 8]]}
inputs:
  param: {shape: [...], dtype: [T, float32], normal: [0, 0.02], differentiable: false}
  # The cases add NaN. An infinity may become one, as it does in torch's lerp.
  grad: {shape: [...], normal: [0, 1], differentiable: false, finite: true}
  exp_avg: {shape: [...], dtype: [T, float32], normal: [0, 0.3], differentiable: false}
  exp_avg_sq: {shape: [...], dtype: {like: exp_avg}, uniform: [0.001, 0.1], differentiable: false}
attrs:
  step: {type: int, default: 10, range: [1, 2000], edges: [1, 1000]}
  lr: {type: float, default: 1e-3, range: [1e-3, 0.1], edges: [0.1]}
  beta1: {type: float, default: 0.9, range: [0, 0.95], edges: [0]}
  beta2: {type: float, default: 0.999, range: [0.9, 0.999], edges: [0.95]}
  eps: {type: float, default: 1e-8, range: [1e-8, 0.1], edges: [0.1]}
  weight_decay: {type: float, default: 0.01, range: [0, 1], edges: [0, 1]}
outputs:
  new_param: {updates: param}
  new_exp_avg: {updates: exp_avg}
  new_exp_avg_sq: {updates: exp_avg_sq}
where:
  - step >= 1
  - 0 <= beta1 < 1 and 0 <= beta2 < 1
  - eps >= 0
dtypes: [float64, float32, float16, bfloat16]
tolerance:
  # Fused kernels take the betas as float32, and 1 - beta magnifies that one rounding.
  growth: 1 / (1 - max(beta1, beta2))
