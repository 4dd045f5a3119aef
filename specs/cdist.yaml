op: cdist
extends: distance
summary: The distance from each row of one matrix to each row of another.
meaning: |2
      out[..., i, j] = (sum over d of abs(x[..., i, d] - y[..., j, d]) ** p) ** (1 / p)

  With p = 0 it counts the elements that differ, and with an infinite p it is
  the largest difference. It is not defined for NaN or infinite elements.
  The leading axes broadcast.
reference: opcheck.reference.distances:cdist
dims:
  P: {default: 3, range: [1, 30], edges: [1, 17], model: [72]}
  R: {default: 4, range: [1, 30], edges: [1, 33], model: [72]}
  batch_x: {default: [], rank: [0, 2], range: [1, 3], edges: [[2], [3, 1]]}
  batch_y: {default: [], rank: [0, 2], range: [1, 3], edges: [[1], [3, 2]]}
inputs:
  x: {shape: [...batch_x, P, D], finite: true}
  y: {shape: [...batch_y, R, D], finite: true}
outputs:
  out: {shape: ["...broadcast(batch_x, batch_y)", P, R]}
