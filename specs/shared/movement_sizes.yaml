extends: movement_exact
dims:
  ...:
    default: [6, 4, 5]
    rank: [0, 4]
    range: [1, 17]
    edges: [[], [1], [3, 17], [2, 3, 2, 5]]
    model: [[72, 1536], [300, 4096]]
