dims:
  B: {default: 2, range: [1, 3], edges: [1, 3], model: [5, 16]}
  C: {default: 3, range: [1, 20], edges: [1, 8, 17], model: [64, 520]}
  L: {default: 7, range: [1, 40], edges: [1, 8, 17, 65], model: [300, 3000]}
flexible_defaults: true
inputs:
  x: {shape: [B, C, L]}
explore_where:
  - B * C * L <= 1200000
independent: B
