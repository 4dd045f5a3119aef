op: pdist
edges: sampled
cases:
  - {name: many_rows, dims: {N: 40, D: 17}}

  - name: equal_rows
    inputs: {x: {set: [{at: [[1, 3]], value: 0.5}]}}
    matrix: {p: [0, 1, 2, .inf]}
    tags: [quick]

  - {name: one_row, dims: {N: 1}, tags: [quick]}
  - {name: negative_p, attrs: {p: -1}, raises: true}
