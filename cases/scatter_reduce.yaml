op: scatter_reduce
extends: indexing_scatter
cases:
  # Some places get several terms, some one and some none.
  - name: repeated_indices
    inputs:
      x: {shape: [2, 5], uniform: [-9, 9]}
      index: {data: [[4, 4, 0, 4, 2, 2], [3, 1, 1, 3, 3, 3]]}
      src: {uniform: [-3, 3]}
    matrix: &all {reduce: [sum, prod, mean, amax, amin], include_self: [true, false]}
    dtypes: [float32, int32]
    tags: [quick]

  # Without include_self, a start of 0 or a product with x shows here.
  - name: nonfinite
    inputs:
      x: {data: [.nan, .inf, 1, 1, 1, 1, .nan]}
      index: {data: [0, 1, 2, 2, 3, 3, 4, 5]}
      src: {data: [2, -3, .nan, 4, 4, .nan, -.inf, .inf]}
    matrix: *all
    dtypes: [float32]
    grad: false
    tags: [quick]

  - name: zero_factors
    inputs:
      x: {data: [2, 0, 3, -1]}
      index: {data: [0, 0, 1, 2, 2, 3]}
      src: {data: [0, 5, 4, 0, 0, 1.5]}
    attrs: {reduce: prod}
    dtypes: [float64, float32]

  - name: ties
    inputs: {x: {data: [2, 1, 3]}, index: {data: [0, 0, 1, 1, 2]}, src: {data: [2, 2, 4, 4, 3]}}
    attrs: {reduce: amax}
    matrix: {include_self: [true, false]}
    dtypes: [float32]
