op: scatter
extends: indexing_scatter
cases:
  - name: permutation
    inputs: {x: {shape: [67]}, index: {shape: [67], integers: [0, 67], unique: true}}
    tags: [quick]

  - name: repeated_indices
    inputs: {x: {shape: [2, 9]}, index: {data: [[4, 4, 0, 4], [8, 1, 1, 2]]}}
    dtypes: [float32, int64]

  - name: values
    matrix: {value: [0.1, -.inf]}
    dtypes: [float64, bfloat16]
    tags: [quick]

  - {name: large_value, attrs: {value: 9007199254740993}, dtypes: [int64], tags: [quick]}
  - {name: fraction, attrs: {value: -2.75}, dtypes: [int32, bool], tags: [quick]}
