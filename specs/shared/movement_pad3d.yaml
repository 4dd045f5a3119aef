extends: movement_pad
dims:
  ...:
    default: [2, 2, 3, 4, 5]
    rank: [4, 5]
    range: [1, 9]
    edges: [[1, 1, 1, 1], [2, 4, 4, 17]]
    model: [[2, 4, 16, 28, 28]]
attrs:
  padding: {default: [2, 1, 0, 3, 1, 2], edges: [[0, 3, 2, 1, 2, 0], [-1, 2, 1, -1, -1, 1]]}
where: [len(padding) == 6]
