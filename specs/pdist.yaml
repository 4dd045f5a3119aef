op: pdist
extends: distance
summary: The distance between each two rows of a matrix.
meaning: |
  For each pair of rows i < j, with j changing fastest:

      (sum over d of abs(x[i, d] - x[j, d]) ** p) ** (1 / p)

  With p = 0 it counts the elements that differ, and with an infinite p it is
  the largest difference. It is not defined for NaN or infinite elements.
reference: opcheck.reference.distances:pdist
dims:
  N: {default: 4, range: [2, 30], edges: [2, 17], model: [72]}
inputs:
  x: {shape: [N, D], finite: true}
outputs:
  out: {shape: [N * (N - 1) // 2]}
explore_where:
  - N * N * D <= 4000000
