op: adaptive_max_pool3d
extends: pooling
cases:
  - name: uneven_windows
    inputs: {x: {shape: [2, 9, 5, 7, 10], uniform: [-2, -1]}}
    attrs: {output_size: [3, 5, 4]}

  - name: only_minus_infinity
    inputs: {x: {set: [{at: [0, 1], value: -.inf}]}}
    grad: false
    tags: [quick]
