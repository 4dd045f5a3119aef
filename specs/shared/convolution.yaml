dims:
  C: {default: 4, edges: [1, 8, 17]}
  M: {default: 6, range: [1, 20], edges: [1, 8, 17], model: [64, 520]}
attrs:
  groups: {type: int, default: 1, range: [1, 4], edges: [2]}
where:
  - stride >= 1 and dilation >= 1 and padding >= 0 and groups >= 1
  - C % groups == 0
  - M % groups == 0
