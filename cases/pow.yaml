op: pow
extends: [binary_scalars, binary_long_sum]
cases:
  # Kernels have a path of their own for each of these exponents.
  - name: whole_exponent
    inputs: {x: {uniform: [-4, -0.25], set: [{at: [0], value: 1.5}]}}
    matrix: {y_scalar: [0, 1, 2, 3, -1, -2, 5.0]}
    dtypes: [float32, bfloat16, float16, float64]
    max_dtypes: 1
    tags: [quick]

  - name: root
    matrix: {y_scalar: [0.5, -0.5]}
    dtypes: [float32, bfloat16, float16, float64]
    max_dtypes: 2
    tags: [quick]

  - name: nonfinite_base
    inputs: {x: {data: [0, 1, -2, .inf, .nan]}}
    matrix: {y_scalar: [0, 0.5, -1]}
    grad: false
    dtypes: [float32]
    tags: [quick]

  # exp(y * log(x)) is NaN here.
  - name: negative_base
    inputs: {x: {uniform: [-3, -0.5]}, y: {integers: [-5, 6]}}
    grad: x
    dtypes: [float32, float16]
    tags: [quick]

  - {name: negative_exponent, inputs: {y: {uniform: [-3, -0.25]}}, dtypes: [float32], tags: [quick]}

  # The gradient of x is not y * out / x.
  - name: zero_base
    inputs: {x: {data: 0}, y: {integers: [1, 4]}}
    grad: x
    dtypes: [float32]
    tags: [quick]

  - name: signed_zeros
    inputs: {x: {data: [-0.0, -0.0, -0.0, -0.0, -.inf, -.inf]}, y: {data: [3, 2, -3, -2, -3, -2]}}
    grad: false
    dtypes: [float32]
    tolerance: {exact: true}
    tags: [quick]

  # The frequencies of a rotary embedding.
  - {name: frequencies, inputs: {y: {uniform: [0, 1]}}, attrs: {x_scalar: 10000.0}, dtypes: [float32], tags: [quick]}

  - name: powers_beyond_53_bits
    inputs: {x: {data: [3, -3, 7, 2, 3]}, y: {data: [39, 39, 22, 63, 41]}}
    dtypes: [int64]
    tags: [quick]
