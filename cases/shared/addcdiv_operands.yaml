extends: addc_operands
cases:
  # The quotient is no float16, but the result is.
  - name: large_quotient
    inputs: {tensor1: {uniform: [300, 1000]}, tensor2: {uniform: [0.001, 0.003]}}
    attrs: {value: 0.001}
    grad: false
    dtypes: [float16]
    tags: [quick]

  - {name: negative_divisor, inputs: {tensor2: {uniform: [-4, -0.6]}}, dtypes: [float32], tags: [quick]}
