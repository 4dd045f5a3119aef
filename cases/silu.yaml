op: silu
edges: true
cases:
  # Where the curve bends, and where its approximations and their cut-offs differ from it.
  - name: bend
    inputs: {x: {shape: [257], uniform: [-4, 4]}}

  - name: shoulders
    inputs: {x: {shape: [257], uniform: [-20, 20]}}

  # Nothing cancels here, so small results must have all their digits.
  - name: near_zero
    inputs: {x: {shape: [33], uniform: [-0.01, 0.01]}}
    tolerance: {floor: 0}

  # Powers and exponentials of these overflow, though no result does.
  - name: huge
    inputs: {x: {data: [[-10000], [-750], [-300], [-90], [90], [300], [750], [10000]]}}

  # Where 1 - sigmoid or 1 + tanh is down to its last bits, in float32 and in float64.
  - name: saturating
    inputs: {x: {data: [[-36.5], [-33], [-17.2], [-16.9], [-15], [15], [16.3], [16.9], [36.5]]}}

  - name: empty
    inputs: {x: {shape: [0, 5]}}

  - name: nan
    inputs:
      x: {shape: [3, 23], set: [{at: first, value: .nan}, {at: last, value: .nan}]}
    grad: false
    tags: [quick]

  - name: infinity
    inputs:
      x: {shape: [3, 23], set: [{at: first, value: .inf}, {at: last, value: .inf}]}
    grad: false
    tags: [deep]
