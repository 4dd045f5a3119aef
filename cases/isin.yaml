op: isin
edges: sampled
cases:
  # torch compares with each of a few test elements, and sorts when there are many.
  - name: few_and_many
    matrix: {tests: [[3], [50]], invert: [false, true]}
    tags: [quick]
    dtypes: [float32, int64]

  - name: nan_and_signed_zero
    inputs:
      x: {data: [.nan, 0, -0.0, .inf, -.inf, 1.5, 1, -1.5]}
      test_elements: {data: [.nan, -0.0, .inf, 1.5, 1.5]}
    expect: {outputs: {out: {data: [false, true, true, true, false, true, false, false]}}}

  - name: neighbours_that_one_float_holds
    dtypes: [int64]
    inputs:
      x: {data: [9007199254740992, 9007199254740993, 16777216, 16777217, 4294967301, -5]}
      test_elements: {data: [9007199254740993, 16777217, 5]}

  - name: no_test_elements
    dims: {tests: [0]}
    matrix: {invert: [false, true]}
    dtypes: [float32, int64]
