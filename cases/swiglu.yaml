op: swiglu
edges: true
cases:
  # Where the curve bends, and where its approximations and their cut-offs differ from it.
  - name: bend
    inputs: {gate: {shape: [257], uniform: [-4, 4]}}

  - name: shoulders
    inputs: {gate: {shape: [257], uniform: [-20, 20]}}

  # Nothing cancels here, so small results must have all their digits.
  - name: near_zero
    inputs: {gate: {shape: [33], uniform: [-0.01, 0.01]}}
    tolerance: {floor: 0}

  # Powers and exponentials of these overflow, though no result does.
  - name: huge
    inputs: {gate: {data: [[-10000], [-750], [-300], [-90], [90], [300], [750], [10000]]}}

  - name: empty
    inputs: {gate: {shape: [0, 5]}}

  - name: nan
    inputs:
      gate: {shape: [3, 23], set: [{at: first, value: .nan}, {at: last, value: .nan}]}
    grad: false
    tags: [quick]

  - name: infinity
    inputs:
      gate: {shape: [3, 23], set: [{at: first, value: .inf}, {at: last, value: .inf}]}
    grad: false
    tags: [deep]

  - name: large_up
    inputs: {gate: {shape: [3, 17], normal: [0, 2]}, up: {uniform: [-300, 300]}}

  - name: nonfinite_up
    inputs:
      gate: {data: [0, 0, 2, -2, 1]}
      up: {data: [.nan, .inf, .inf, .inf, 3]}
    grad: false
    tags: [deep]

  - name: shapes_differ
    inputs: {gate: {shape: [3, 4]}, up: {shape: [3, 5]}}
    raises: true
