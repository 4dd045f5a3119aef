op: masked_fill_
edges: sampled
cases:
  - {name: value, attrs: {value: 2}, dtypes: [float32, int32], tags: [quick]}
