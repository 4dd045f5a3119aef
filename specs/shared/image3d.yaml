dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 3, range: [1, 20], edges: [1, 8, 17], model: [64, 520]}
  D: {default: 3, range: [1, 8], edges: [1], model: [8]}
  H: {default: 4, range: [1, 8], edges: [1, 7], model: [14]}
  W: {default: 5, range: [1, 12], edges: [1, 17], model: [14, 56]}
flexible_defaults: true
inputs:
  x: {shape: [B, C, D, H, W]}
explore_where:
  - B * C * D * H * W <= 1200000
independent: B
