dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 3, range: [1, 20], edges: [1, 8, 17], model: [64, 520]}
  H: {default: 5, range: [1, 20], edges: [1, 8], model: [14, 56]}
  W: {default: 6, range: [1, 20], edges: [1, 9, 33], model: [14, 56]}
flexible_defaults: true
inputs:
  x: {shape: [B, C, H, W]}
explore_where:
  - B * C * H * W <= 1200000
independent: B
