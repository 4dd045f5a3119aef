op: mse_loss
summary: The squared difference of two tensors.
meaning: |2
      loss = (x - target) ** 2

  x and target broadcast. The reduction none gives loss; sum and mean give a
  scalar. The mean of no elements is NaN.
reference: opcheck.reference.losses:mse_loss
dims:
  ...: {default: [3, 5], rank: [0, 4], range: [1, 9], edges: [[], [1], [129], [2, 3, 17]], model: [[72, 256], [1100, 256]]}
  target_shape: {default: shape(x)}
inputs:
  x: {shape: [...]}
  target: {shape: [...target_shape]}
attrs:
  reduction: {choices: [mean, sum, none], default: mean}
outputs:
  out: {shape: ["...(broadcast(shape(x), target_shape) if reduction == 'none' else [])"]}
where:
  - len(broadcast(shape(x), target_shape)) >= 0
