op: histc
edges: sampled
cases:
  # Tokens per expert, as a mixture of experts counts them.
  - name: experts
    inputs: {x: {shape: [300], integers: [0, 9]}}
    attrs: {bins: 8, min: 0, max: 7}
    dtypes: [float32, int64, int32]

  - name: on_the_edges
    inputs: {x: {shape: [131], integers: [-4, 9], set: [{at: first, value: .nan}, {at: middle, value: .inf}, {at: last, value: -.inf}]}}
    attrs: {bins: 4, min: -2, max: 6}

  - name: range_of_the_data
    inputs: {x: {data: [3, 4, 4.5, 7, 11, 9, 5]}}
    attrs: {bins: 4, min: 2, max: 2}
    dtypes: [float32]
    tags: [quick]

  - name: equal_elements
    inputs: {x: {shape: [5], data: 3}}
    matrix: {bins: [3, 4]}
    dtypes: [float32]
    tags: [quick]

  - {name: empty, inputs: {x: {shape: [0]}}, attrs: {bins: 3}, dtypes: [float32], tags: [quick]}
  - {name: reversed_range, attrs: {min: 1, max: -1}, dtypes: [float32], raises: true}
  - {name: no_bins, attrs: {bins: 0}, dtypes: [float32], raises: true}

  # A count in a half type stops growing.
  - name: full_bin
    inputs: {x: {shape: [4096], data: 0.25}}
    attrs: {bins: 2, max: 1}
    dtypes: [float16, bfloat16]
    tags: [quick]
