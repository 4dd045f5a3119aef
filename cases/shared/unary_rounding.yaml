extends: unary_exact
cases:
  # A negative number that is rounded to zero keeps its sign.
  - name: signed_zeros
    inputs:
      x:
        shape: [67]
        data: -0.25
        set: [{at: [[0, 3]], value: -0.0}, {at: [3], value: 0}, {at: [4], value: 0.25},
          {at: [5], value: -0.5}, {at: [6], value: -0.75}, {at: last, value: -0.0}]
    grad: false
    tags: [quick]
