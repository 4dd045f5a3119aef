op: gelu
edges: true
cases:
  # Where the curve bends, and where its approximations and their cut-offs differ from it.
  - name: bend
    inputs: {x: {shape: [257], uniform: [-4, 4]}}
    matrix: {approximate: [false, true]}

  - name: shoulders
    inputs: {x: {shape: [257], uniform: [-20, 20]}}
    matrix: {approximate: [false, true]}

  # Nothing cancels here, so small results must have all their digits.
  - name: near_zero
    inputs: {x: {shape: [33], uniform: [-0.01, 0.01]}}
    matrix: {approximate: [false, true]}
    tolerance: {floor: 0}

  # Powers and exponentials of these overflow, though no result does.
  - name: huge
    inputs: {x: {data: [[-10000], [-750], [-300], [-90], [90], [300], [750], [10000]]}}
    matrix: {approximate: [false, true]}

  - name: empty
    inputs: {x: {shape: [0, 5]}}

  - name: nan
    inputs:
      x: {shape: [3, 23], set: [{at: first, value: .nan}, {at: last, value: .nan}]}
    matrix: {approximate: [false, true]}
    grad: false
    tags: [quick]

  - name: infinity
    inputs:
      x: {shape: [3, 23], set: [{at: first, value: .inf}, {at: last, value: .inf}]}
    matrix: {approximate: [false, true]}
    grad: false
    tags: [deep]
