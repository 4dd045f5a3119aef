edges: sampled
cases:
  - {name: no_images, dims: {B: 0}, inputs: {bias: {}}, dtypes: [float32], tags: [quick]}

  - name: depthwise
    dims: {B: 1, C: 9}
    inputs: {bias: {}}
    attrs: {groups: 9}
    matrix: {M: [9, 18]}
    tags: [quick]

  - name: long_reduction
    dims: {B: 1, C: 260, M: 2}
    inputs: {x: &positive {uniform: [1, 1.06]}, weight: *positive}
    grad: false
    tags: [quick]
