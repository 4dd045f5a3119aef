extends: movement_pad
dims:
  ...:
    default: [2, 3, 5]
    rank: [2, 3]
    range: [1, 9]
    edges: [[1, 1], [3, 17], [2, 2, 65]]
    model: [[2, 16, 1536]]
attrs:
  padding: {default: [2, 1], edges: [[0, 3], [-1, 2]]}
where: [len(padding) == 2]
