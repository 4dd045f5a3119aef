# An op that joins a list of tensors.
extends: movement_sizes
dims:
  K: {default: 3, range: [1, 5], edges: [1, 9]}
  ...: {model: [[72, 256], [300, 1024]]}
inputs:
  xs: {count: K, shape: [...], uniform: [-100, 100]}
attrs:
  axis: {type: int, default: 0, range: [-4, 3], edges: [-1, 1]}
where: [K >= 1]
