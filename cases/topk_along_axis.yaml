op: topk_along_axis
extends: [reductions, reductions_extremes]
cases:
  - name: unsorted
    inputs: {x: {shape: [67, 3], integers: [-20, 20]}}
    attrs: {k: 9, axis: 0, sorted: false}
    matrix: {largest: [true, false]}
    dtypes: [float32, int64]
    grad: false

  - name: nan_is_largest
    inputs: {x: {data: [[1, .nan, .inf, -.inf], [.nan, .nan, 2, .nan], [-.inf, -.inf, 0, -.inf]]}}
    attrs: {k: 3}
    matrix: {largest: [true, false]}
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: none_and_all
    inputs: {x: {shape: [2, 131]}}
    attrs: {largest: false}
    matrix: {k: [0, 131]}
    dtypes: [float32]
    tags: [quick]

  - {name: k_above_the_axis, inputs: {x: {shape: [3, 9]}}, attrs: {k: 4, axis: 0}, dtypes: [float32], raises: true}
