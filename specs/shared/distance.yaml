dims:
  D: {default: 5, range: [1, 70], edges: [1, 8, 33], model: [128]}
attrs:
  p: {type: float, default: 2, range: [1, 4], edges: [0, 0.5, 1, 1.5, 3, .inf]}
where:
  - p >= 0
dtypes: [float64, float32]
tolerance: {exact: p == 0}
