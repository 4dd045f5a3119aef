op: sequence_expand
edges: true
cases:
  - name: dense_x
    inputs:
      x: {shape: [3, 1]}
      y: {lod: {offsets: [[0, 1, 4, 8]]}}

  - name: outer_level
    inputs:
      x: {shape: [5, 1], lod: {offsets: [[0, 2, 5]]}}
      y: {lod: {offsets: [[0, 2, 5], [0, 2, 4, 7, 10, 13]]}}
    attrs: {ref_level: 0}

  - name: rank_3
    inputs:
      x: {shape: [1, 2, 2], lod: {offsets: [[0, 1]]}}
      y: {shape: [2, 2, 2], lod: {offsets: [[0, 2], [0, 1, 2]]}}
    attrs: {ref_level: 0}

  - name: zero_count
    inputs:
      x: {shape: [4, 1], lod: {offsets: [[0, 1, 2, 3, 4]]}}
      y: {lod: {offsets: [[0, 2, 4, 4, 6]]}}

  - name: counts_of_one
    inputs:
      x: {shape: [5, 2], lod: {offsets: [[0, 2, 5]]}}
      y: {lod: {offsets: [[0, 1, 2], [0, 1, 2]]}}

  - name: sequences_not_rows
    inputs:
      x: {data: [[1], [2], [3]], lod: {lengths: [[2, 1]]}}
      y: {data: 0, lod: {lengths: [[2, 3]]}}
    expect:
      source: worked out from the definition
      outputs:
        out: {data: [[1], [2], [1], [2], [3], [3], [3]], lod: {lengths: [[2, 2, 1, 1, 1]]}}

  - name: more_items_than_counts
    inputs:
      x: {shape: [4, 2]}
      y: &y {lod: {lengths: [[2, 1, 2]]}}
    raises: true

  - name: more_sequences_than_counts
    inputs:
      x: {shape: [5, 2], lod: {lengths: [[1, 2, 1, 1]]}}
      y: *y
    raises: true

  - name: two_level_x
    inputs:
      x: {shape: [4, 2], lod: {lengths: [[2, 1], [1, 2, 1]]}}
      y: *y
    raises: true

  - name: rank_1_x
    inputs: {x: {shape: [3]}, y: *y}
    raises: true

  - name: dense_y
    inputs: {x: {shape: [3, 2]}, y: {shape: [3, 1], lod: null}}
    raises: true

  - name: no_such_level
    inputs: {x: {shape: [3, 2]}, y: *y}
    matrix: {ref_level: [-2, 1]}
    raises: true
