edges: sampled
cases:
  - {name: no_images, dims: {B: 0}, dtypes: [float32], tags: [quick]}
