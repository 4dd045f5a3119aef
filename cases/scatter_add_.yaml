op: scatter_add_
edges: sampled
cases:
  - {name: scalar, inputs: {x: {shape: []}, index: {shape: [], data: 0}, src: {shape: []}}, dtypes: [float32], tags: [quick]}
