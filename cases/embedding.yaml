op: embedding
edges: true
cases:
  # The gradients of a repeated row add up; a row that nobody names gets zeros.
  - name: repeated_indices
    inputs: {indices: {data: [[6, 2, 6], [0, 6, 2]]}}

  - name: no_indices
    inputs: {indices: {shape: [2, 0]}}

  # Indices that a 16-bit integer, or a float16, cannot hold.
  - name: large_table
    dims: {V: 70000, D: 1}
    inputs: {indices: {data: [69999, 2049, 32768, 65536, 0]}}
    tags: [deep]

  # A product with a one-hot matrix spreads these to every row.
  - name: nan_in_another_row
    inputs:
      weight: {set: [{at: [1, 0], value: .nan}, {at: [3, 2], value: .inf}]}
      indices: {data: [0, 2, 6]}
    grad: false
    tags: [deep]

  - name: index_past_the_end
    dims: {V: 7}
    inputs: {indices: {data: [0, 7]}}
    raises: true

  - name: float_indices
    inputs: {indices: {data: [0, 1.5], dtype: float32}}
    raises: true

  # A parameter's gradient adds up over all rows, and a half accumulator stalls on the way.
  - name: many_positive_terms
    inputs: {weight: {shape: [3, 2]}, indices: {shape: [4099], data: 1}}
    tags: [one_signed]

  - name: one_index_past_16_bits_of_times
    inputs: {weight: {shape: [3, 2]}, indices: {shape: [70001], data: 1}}
    dtypes: &bfloat16_first [bfloat16, float16, float32, float64]
    max_dtypes: 1
    tags: [quick, one_signed]

  # The padding row is looked up as it is, and gets no gradient.
  - name: padding
    inputs: {indices: {data: [[6, 2, 6], [0, 3, 2]]}}
    matrix: {padding_idx: [0, 6]}
