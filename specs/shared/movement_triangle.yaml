extends: movement
dims: {...: {default: [2, 6, 5], rank: [2, 4], edges: [[1, 1], [3, 17], [17, 3], [2, 3, 2, 5]]}}
attrs:
  diagonal: {type: int, default: 0, range: [-9, 9], edges: [1, -2]}
outputs:
  out: {like: x}
where: [rank(x) >= 2]
