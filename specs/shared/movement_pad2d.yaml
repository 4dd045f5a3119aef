extends: movement_pad
dims:
  ...:
    default: [2, 3, 4, 5]
    rank: [3, 4]
    range: [1, 9]
    edges: [[1, 1, 1], [2, 5, 17], [1, 2, 17, 4]]
    model: [[2, 16, 56, 56]]
attrs:
  padding: {default: [2, 1, 0, 3], edges: [[0, 3, 2, 1], [-1, 2, 1, -1]]}
where: [len(padding) == 4]
