op: scatter_
edges: sampled
cases:
  - {name: value, attrs: {value: 2}, dtypes: [float32, int32], tags: [quick]}
  - {name: scalar, inputs: {x: {shape: []}, index: {shape: [], data: 0}}, attrs: {value: 2}, dtypes: [float32], tags: [quick]}
