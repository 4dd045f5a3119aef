dims:
  M: {default: 3, range: [1, 65], edges: [1, 17], model: [72, 1100]}
  K: {default: 5, range: [1, 129], edges: [1, 9, 65], model: [256, 4096]}
  N: {default: 4, range: [1, 65], edges: [1, 8, 33], model: [256, 4096]}
attrs:
  beta: {type: float, default: 1, range: [-2, 2], edges: [0, -0.7]}
  alpha: {type: float, default: 1, range: [-2, 2], edges: [0, -1.3]}
